#include "inspector/model/text/FieldText.h"

#include "inspector/model/MachineFolding.h"

namespace walkerscope::ui {
namespace {

int steadyDecimalsOf(const FieldInfo& field)
{
    // Nothing is known about the size of a game's own values.
    if (field.id >= builtinFieldCount)
        return 3;
    if (field.unit == "ms")
        return 0;
    return field.unit == "deg" || field.unit == "%" || field.unit == "km/h" ? 1 : 2;
}

} // namespace

QString steadyTextOf(const Value& value, const FieldInfo& field)
{
    const Value named = withName(value, field.enumerants);
    const FieldType type = typeOf(named);
    if (type == FieldType::Text && std::get<std::string>(named).empty())
        return "none";
    const double number = type == FieldType::Single || type == FieldType::Real ? toAxis(bitsOf(named), type) : NAN;
    if (!std::isfinite(number))
        return qs(toText(named));
    constexpr double tooLargeForDigits = 1e7;
    constexpr double tooLargeForDecimals = 1e4;
    const int decimals = std::abs(number) >= tooLargeForDecimals ? 0 : steadyDecimalsOf(field);
    const bool roundsToZero = std::abs(number) < 0.5 * std::pow(10, -decimals);
    if (std::abs(number) >= tooLargeForDigits || (roundsToZero && number != 0 && field.id >= builtinFieldCount))
        return qformat("{:.1e}", number);
    return qformat("{:.{}f}", roundsToZero ? 0 : number, decimals);
}

QString unitSuffixOf(const FieldInfo& field)
{
    if (field.unit == "deg")
        return "°";
    // "tick" says that the value is a tick's number, and is not a unit to print.
    return field.unit.empty() || field.unit == "tick" ? QString() : ' ' + qs(field.unit);
}

QString nameWithValues(const Session& session, EntityId entity, const FieldInfo& field)
{
    QStringList values;
    for (const MachineId machine : foremostMachines(session, entity)) {
        const State* state = session.state(machine, entity);
        const auto value = state ? state->value(field) : std::nullopt;
        values.append(session.nameOf(machine) + ' ' +
                      (value ? qs(toText(withName(*value, field.enumerants))) + unitSuffixOf(field) : "unknown"));
    }
    return qformat("{} {}: ", session.recording().entityName(entity), field.name).trimmed() + ' ' + values.join(", ");
}

} // namespace walkerscope::ui
