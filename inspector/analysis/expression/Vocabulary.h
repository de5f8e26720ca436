#pragma once

#include "inspector/analysis/expression/Expression.h"

namespace walkerscope::analysis {

/// The names that an expression may use. Without a recording, any machine or entity name is accepted.
class Vocabulary {
public:
    Vocabulary(const FieldTable& fields, const Recording* recording) : m_fields(fields), m_recording(recording) {}

    /// Returns the field, watch or vector of that name.
    std::optional<Expression> value(std::string_view name) const;
    bool isField(std::string_view name) const { return m_fields.find(name) != nullptr; }
    bool isMachine(std::string_view name) const { return !m_recording || m_recording->findMachine(name); }
    bool isEntity(std::string_view name) const { return !m_recording || m_recording->findEntity(name); }
    /// Fills in the columns of the event kind that `events` names. Returns false if that kind has neither happened nor
    /// been declared.
    bool findEvents(Expression& events) const;
    /// Returns the type of a value of that event kind. Throws Error if such events have happened and lack the value.
    Type typeOfEventValue(const std::string& kind, const std::string& value) const;

    /// Returns the names of fields, watches and vectors; with `recorded`, only the names that some machine has.
    std::vector<std::string> valueNames(bool recorded = false) const;
    std::vector<std::string> machineNames() const;
    std::vector<std::string> entityNames() const;
    std::vector<std::string> eventKinds() const;

private:
    std::optional<Expression> field(std::string_view name) const;

    const FieldTable& m_fields;
    const Recording* m_recording;
};

/// Parses an expression that may use the vocabulary's names. Throws ExpressionError.
Expression parseWith(std::string_view text, const Vocabulary& vocabulary, bool isCondition);

} // namespace walkerscope::analysis
