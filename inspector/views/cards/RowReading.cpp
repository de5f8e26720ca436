#include "inspector/views/cards/RowReading.h"

#include "inspector/model/Expressions.h"
#include "inspector/model/Standing.h"

namespace walkerscope::ui {

std::optional<Value> RowReading::valueOn(MachineId machine) const
{
    const Session& session = data.session();
    if (const auto& expression =
            row.expression.empty() ? std::nullopt : session.expressions().parse(row.expression).expression)
        return session.expressions()
            .valueAt({row.expression, {machine, row.subject}, data.when() == Session::When::InOtherRun},
                     data.playhead())
            .value(*expression, 0);
    const State* state = row.field ? session.state(machine, row.subject, data.when()) : nullptr;
    return state ? state->value(*row.field) : std::nullopt;
}

QString RowReading::textOn(MachineId machine) const
{
    const auto value = valueOn(machine);
    if (!value)
        return row.field || !row.expression.empty() ? "unknown" : "not in this recording";
    if (row.look != CardRow::Vector)
        return row.textOf(*value);
    if (!row.expression.empty())
        return data.session().expressions().textAt(
            {row.expression, {machine, row.subject}, data.when() == Session::When::InOtherRun}, data.playhead());
    QStringList parts;
    for (const char* axis : {".x", ".y", ".z"}) {
        RowReading part = *this;
        part.row.field = data.recording().fields().find(row.declared.name + axis, row.field->type, row.field->scope);
        const auto component = part.valueOn(machine);
        const bool isNumber = component && typeOf(*component) != FieldType::Text;
        parts.append(isNumber ? qs(shortNumber(toAxis(bitsOf(*component), typeOf(*component)))) : "?");
    }
    return (parts.join(", ") + ' ' + qs(row.declared.unit)).trimmed();
}

QString RowReading::textAt(MachineId machine, Tick tick) const
{
    if (!row.field)
        return data.session().expressions().textAt({row.expression, {machine, row.subject}}, tick);
    const auto value = data.recording().valueAt({machine, row.subject, row.field->id}, tick);
    return value ? row.textOf(*value) : "unknown";
}

std::optional<Value> RowReading::differingServerValue() const
{
    const MachineId server = data.recording().server().value_or(-1);
    auto value = valueOn(server);
    return value && textOn(server) != textOn(data.session().machine()) ? std::move(value) : std::nullopt;
}

bool RowReading::isDesynced(MachineId machine) const
{
    const Standing standing =
        row.field ? standingOf(data.session(), {machine, row.subject, row.field->id}) : Standing::Own;
    return standing == Standing::Desynced || standing == Standing::Faulty;
}

std::vector<Stretch> RowReading::stretchesOn(MachineId machine, TickRange ticks, Tick resolution) const
{
    if (row.field)
        return data.stretchesOf({machine, row.subject, row.field->id}, ticks, resolution);
    if (row.expression.empty())
        return {};
    return data.session().expressions().stretches({row.expression, {machine, row.subject}}, Expressions::Use::Card,
                                                  ticks, resolution);
}

} // namespace walkerscope::ui
