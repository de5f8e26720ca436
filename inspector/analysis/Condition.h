#pragma once

#include "inspector/analysis/EpisodeTracker.h"
#include "protocol/model/Error.h"

namespace walkerscope::analysis {

/// A mistake in a condition's text.
class ConditionError : public Error {
public:
    /// `position` counts characters from 1.
    ConditionError(const std::string& cause, int position)
        : Error("position " + std::to_string(position) + ": " + cause), m_position(position)
    {
    }
    int position() const { return m_position; }

private:
    int m_position;
};

/// One comparison. The right side is another field or a constant; an enum's name has become its number.
struct Comparison {
    enum Operator { Less, LessOrEqual, Equal, NotEqual, GreaterOrEqual, Greater };
    FieldInfo left;
    Operator relation = Equal;
    std::variant<Value, FieldInfo> right;
};

/// Comparisons joined by and, or and not. A comparison with an unknown value neither holds nor fails.
struct Condition {
    enum Kind { Compare, And, Or, Not };
    Kind kind = Compare;
    Comparison comparison;
    std::vector<Condition> parts;

    /// `own` is the slice of the machine itself, in the same chunk.
    Truth evaluate(const EntitySlice& entity, const EntitySlice& own) const;
    /// For the values that a `log.overwritten` event has kept. The machine's own are those in that row.
    Truth evaluate(const Event& overwritten, const EntitySlice& own, int row) const;
    /// For the children of a summary node: in which it may hold, and in which it may fail.
    Truth possibilities(const Node& node, EntityId entity) const;
    /// Each field once.
    std::vector<FieldInfo> fields() const;
    bool isAboutEntities() const;
};

/// An entity's watch and the machine's own may have one name. This is the condition as it reads for one entity, whose
/// own come first, or with noEntity for the machine. None if it is not about that one.
std::optional<Condition> conditionFor(const Condition& condition, const Recording& recording, EntityId entity);

/// The rows in which the condition held, or failed, for values that a later record of the same tick overwrote.
Truth evaluateOverwritten(const Condition& condition, const Recording& recording, const EntitySlice& entity,
                          const EntitySlice& own);

/// Throws ConditionError.
Condition parseCondition(std::string_view text, const FieldTable& fields);
/// Throws Error, naming `source`, the expectation and the mistake.
void requireValidCondition(const Expectation& expectation, const FieldTable& fields, const std::string& source);

} // namespace walkerscope::analysis
