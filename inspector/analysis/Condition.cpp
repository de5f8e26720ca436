#include "inspector/analysis/Condition.h"

#include "recordings/store/LogKeys.h"

#include <compare>

namespace walkerscope::analysis {
namespace {

/// Holds every 64-bit integer and every double exactly: as the nearest double, and what that is off by.
using Exact = std::pair<double, std::int64_t>;

Exact exact(Bits bits, FieldType type)
{
    if (type == FieldType::Single || type == FieldType::Real)
        return {toAxis(bits, type), 0};
    const auto integer = fromBits<std::int64_t>(bits);
    const auto nearest = static_cast<double>(integer);
    // The largest integers round up to 2^63, which is none.
    return {nearest, nearest < 0x1p63 ? integer - static_cast<std::int64_t>(nearest) : integer - INT64_MAX - 1};
}

bool satisfies(std::partial_ordering order, Comparison::Operator relation)
{
    switch (relation) {
    case Comparison::Less: return std::is_lt(order);
    case Comparison::LessOrEqual: return std::is_lteq(order);
    case Comparison::Equal: return std::is_eq(order);
    case Comparison::NotEqual: return !std::is_eq(order);
    case Comparison::GreaterOrEqual: return std::is_gteq(order);
    case Comparison::Greater: return std::is_gt(order);
    }
    return false;
}

/// Declared names are in the order of their declaration.
std::partial_ordering orderOfTexts(const FieldInfo& field, const std::string& a, const std::string& b)
{
    const auto first = std::ranges::find(field.enumerants, a);
    const auto second = std::ranges::find(field.enumerants, b);
    return std::max(first, second) == field.enumerants.end() ? a <=> b : first <=> second;
}

Truth compare(const Comparison& comparison, const EntitySlice& entity, const EntitySlice& own)
{
    const auto columnOf = [&](const FieldInfo& field) -> const Column& {
        return (field.scope == FieldScope::Machine ? own : entity)[field.id];
    };
    const Column& left = columnOf(comparison.left);
    const auto* field = std::get_if<FieldInfo>(&comparison.right);
    const auto* constant = std::get_if<Value>(&comparison.right);
    const Column* right = field ? &columnOf(*field) : nullptr;
    const RowMask known = left.known & (right ? right->known : ~RowMask{0});
    const auto orderIn = [&](int row) -> std::partial_ordering {
        if (comparison.left.type == FieldType::Text)
            return orderOfTexts(comparison.left, left.texts[left.values[row]],
                                right ? right->texts[right->values[row]] : std::get<std::string>(*constant));
        return exact(left.values[row], comparison.left.type) <=>
               (right ? exact(right->values[row], field->type) : exact(bitsOf(*constant), typeOf(*constant)));
    };
    return Truth::of(rowsWhere(known, [&](int row) { return satisfies(orderIn(row), comparison.relation); }), known);
}

/// In row 0. An enum is given by its name.
Truth compare(const Comparison& comparison, const std::function<std::optional<Value>(const FieldInfo&)>& valueOf)
{
    const auto numbered = [&](const FieldInfo& field) -> std::optional<Value> {
        auto value = valueOf(field);
        if (!value || field.type != FieldType::Enum)
            return value;
        return std::ranges::find(field.enumerants, toText(*value)) - field.enumerants.begin();
    };
    const auto* field = std::get_if<FieldInfo>(&comparison.right);
    const auto left = numbered(comparison.left);
    const auto right = field ? numbered(*field) : std::get<Value>(comparison.right);
    if (!left || !right || (typeOf(*left) == FieldType::Text) != (typeOf(*right) == FieldType::Text))
        return {};
    const std::partial_ordering order =
        typeOf(*left) == FieldType::Text
            ? orderOfTexts(comparison.left, toText(*left), toText(*right))
            : exact(bitsOf(*left), typeOf(*left)) <=> exact(bitsOf(*right), typeOf(*right));
    return Truth::of(satisfies(order, comparison.relation) ? 1 : 0, 1);
}

void replaceFields(Condition& condition, const std::function<void(FieldInfo&)>& replace)
{
    for (Condition& part : condition.parts)
        replaceFields(part, replace);
    if (condition.kind != Condition::Compare)
        return;
    replace(condition.comparison.left);
    if (auto* right = std::get_if<FieldInfo>(&condition.comparison.right))
        replace(*right);
}

Truth possibilitiesOf(const Comparison& comparison, const Node& node, EntityId entity)
{
    const auto summariesOf = [&](const FieldInfo& field) {
        return node.summaries(field.scope == FieldScope::Machine ? noEntity : entity, field.id);
    };
    const auto* field = std::get_if<FieldInfo>(&comparison.right);
    const FieldType leftType = comparison.left.type;
    const bool isText = leftType == FieldType::Text;
    const std::vector<Summary> left = summariesOf(comparison.left);
    std::vector<Summary> right(left.size(), {.flags = Summary::hasValues});
    FieldType rightType = leftType;
    if (field) {
        right = summariesOf(*field);
        rightType = field->type;
    } else if (const auto& constant = std::get<Value>(comparison.right); !isText) {
        std::ranges::fill(right, Summary{bitsOf(constant), bitsOf(constant), Summary::hasValues});
        rightType = typeOf(constant);
    }

    Truth may;
    for (std::size_t child = 0; child < left.size(); ++child) {
        const Summary& a = left[child];
        const Summary& b = right[child];
        constexpr auto anything = Summary::hasValues | Summary::hasNonFinite;
        if (!a.has(anything) || !b.has(anything))
            continue;
        const bool open = isText || a.has(Summary::hasNonFinite) || b.has(Summary::hasNonFinite);
        const auto lowest = exact(a.min, leftType) <=> exact(b.max, rightType);
        const auto highest = exact(a.max, leftType) <=> exact(b.min, rightType);
        const std::array<std::pair<std::partial_ordering, bool>, 3> orders{
            {{std::partial_ordering::less, std::is_lt(lowest)},
             {std::partial_ordering::equivalent, std::is_lteq(lowest) && std::is_gteq(highest)},
             {std::partial_ordering::greater, std::is_gt(highest)}}};
        for (const auto& [order, possible] : orders) {
            if (open || possible)
                (satisfies(order, comparison.relation) ? may.holds : may.fails) |= RowMask{1} << child;
        }
    }
    return may;
}

/// The three-valued logic, which is the same for what is so and for what may be.
template <typename Leaf>
Truth combine(const Condition& condition, const Leaf& leaf)
{
    if (condition.kind == Condition::Compare)
        return leaf(condition.comparison);
    Truth truth = combine(condition.parts.front(), leaf);
    if (condition.kind == Condition::Not)
        return {truth.fails, truth.holds};
    for (const Condition& part : std::span(condition.parts).subspan(1)) {
        const Truth next = combine(part, leaf);
        truth = condition.kind == Condition::And ? Truth{truth.holds & next.holds, truth.fails | next.fails}
                                                 : Truth{truth.holds | next.holds, truth.fails & next.fails};
    }
    return truth;
}

} // namespace

Truth Condition::evaluate(const EntitySlice& entity, const EntitySlice& own) const
{
    const Truth truth = combine(*this, [&](const Comparison& leaf) { return compare(leaf, entity, own); });
    return {truth.holds & entity.present(), truth.fails & entity.present()};
}

Truth Condition::evaluate(const Event& overwritten, const EntitySlice& own, int row) const
{
    const auto valueOf = [&](const FieldInfo& field) -> std::optional<Value> {
        if (field.scope == FieldScope::Machine && overwritten.entity() != noEntity)
            return own[field.id].value(row, field);
        const Value* value = overwritten.values.find(field.name);
        return value ? std::optional(*value) : std::nullopt;
    };
    const Truth truth = combine(*this, [&](const Comparison& leaf) { return compare(leaf, valueOf); });
    return {truth.holds << row, truth.fails << row};
}

Truth Condition::possibilities(const Node& node, EntityId entity) const
{
    return combine(*this, [&](const Comparison& leaf) { return possibilitiesOf(leaf, node, entity); });
}

std::vector<FieldInfo> Condition::fields() const
{
    std::vector<FieldInfo> all;
    const auto add = [&all](const FieldInfo& field) {
        if (std::ranges::find(all, field.id, &FieldInfo::id) == all.end())
            all.push_back(field);
    };
    combine(*this, [&](const Comparison& leaf) {
        add(leaf.left);
        if (const auto* right = std::get_if<FieldInfo>(&leaf.right))
            add(*right);
        return Truth();
    });
    return all;
}

bool Condition::isAboutEntities() const
{
    return std::ranges::count(fields(), FieldScope::Entity, &FieldInfo::scope) > 0;
}

std::optional<Condition> conditionFor(const Condition& condition, const Recording& recording, EntityId entity)
{
    Condition bound = condition;
    replaceFields(bound, [&](FieldInfo& field) {
        const FieldInfo* machines = recording.fields().find(field.name, field.type, FieldScope::Machine);
        const auto hasIt = [&](MachineId machine) { return everKnows(recording, machine, field, entity); };
        if (machines && machines->id != field.id &&
            (entity == noEntity || std::ranges::none_of(recording.machineOrder(), hasIt)))
            field = *machines;
    });
    return bound.isAboutEntities() == (entity != noEntity) ? std::optional(std::move(bound)) : std::nullopt;
}

Truth evaluateOverwritten(const Condition& condition, const Recording& recording, const EntitySlice& entity,
                          const EntitySlice& own)
{
    Truth all;
    const auto count = eventCountField(recording, commonEvents.logOverwritten, entity.entity());
    if (!count || !entity.has(*count))
        return all;
    for (const Event& event : entity.chunk().events()) {
        if (event.entity() != entity.entity() || event.kind != commonEvents.logOverwritten)
            continue;
        const Truth truth = condition.evaluate(event, own, entity.chunk().rowAt(event.tick));
        all = {all.holds | truth.holds, all.fails | truth.fails};
    }
    return all;
}

} // namespace walkerscope::analysis
