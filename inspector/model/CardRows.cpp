#include "inspector/model/CardRows.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/model/Expressions.h"

namespace walkerscope::ui {

namespace {

/// Returns the field with that name, or null. An entity field wins over a machine field of the same name.
const FieldInfo* fieldNamed(const FieldTable& table, const std::string& name)
{
    using enum FieldType;
    for (const FieldScope scope : {FieldScope::Entity, FieldScope::Machine}) {
        for (const FieldType type : {Real, Single, Integer, Enum, Bool, Text}) {
            if (const FieldInfo* field = table.find(name, type, scope))
                return field;
        }
    }
    return nullptr;
}

CardRow::Look lookOfRow(const FieldDeclaration& declared, FieldType type)
{
    if (!declared.names.empty())
        return CardRow::Strip;
    if (type == FieldType::Bool)
        return CardRow::Lamp;
    if (type == FieldType::Text)
        return CardRow::Text;
    if (!declared.bits.empty())
        return CardRow::Bits;
    return declared.range ? CardRow::Gauge : CardRow::Number;
}

CardRow::Look lookOfComputedRow(const FieldDeclaration& declared, analysis::Type type)
{
    switch (type) {
    case analysis::Type::Vector: return CardRow::Vector;
    case analysis::Type::Flag: return lookOfRow(declared, FieldType::Bool);
    case analysis::Type::Text: return lookOfRow(declared, FieldType::Text);
    default: return lookOfRow(declared, FieldType::Real);
    }
}

/// Returns how many decimals to show for values of about this size, so that they fit in a card.
int cardDecimalsFor(double scale)
{
    if (scale >= 1000)
        return 0;
    return scale >= 10 ? 1 : 3;
}

void makeComputed(CardRow& row, const Expressions::Parsed& parsed, const std::string& text, EntityId entity)
{
    row.mistake = parsed.mistake;
    if (!parsed.expression)
        return;
    if (const FieldInfo* origin = parsed.expression->origin(); origin && row.declared.names.empty())
        row.declared.names = origin->enumerants;
    row.expression = text;
    row.subject = entity;
    row.declared.unit = row.declared.unit.empty() ? parsed.expression->unit : row.declared.unit;
    row.look = lookOfComputedRow(row.declared, parsed.expression->type);
}

} // namespace

QString CardRow::textOf(const Value& value) const
{
    const Value named = withName(value, declared.names);
    if (typeOf(named) == FieldType::Text || typeOf(named) == FieldType::Bool)
        return qs(toText(named));
    const double number = toAxis(bitsOf(named), typeOf(named));
    const double scale = declared.range ? declared.range->second - declared.range->first : std::abs(number);
    const std::string digits =
        typeOf(named) == FieldType::Integer ? toText(named) : analysis::formatNumber(number, cardDecimalsFor(scale));
    return qs(declared.unit.empty() ? digits : digits + ' ' + declared.unit);
}

std::vector<CardRow> rowsOf(const Session& session, const CardDeclaration& card, EntityId entity)
{
    const Recording& recording = session.recording();
    std::vector<CardRow> rows;
    for (const std::string& given : card.rows) {
        const auto [name, text] = analysis::splitNamed(given);
        const FieldDeclaration* declared =
            recording.header().declarations.field(name, kindName(recording.kindOf(entity)));
        CardRow& row = rows.emplace_back(CardRow{declared ? *declared : FieldDeclaration()});
        row.declared.name = name;
        row.field = fieldNamed(recording.fields(), text);
        const bool isVector = !row.field;
        if (isVector)
            row.field = fieldNamed(recording.fields(), text + ".x");
        if (!row.field || (isVector && name != text)) {
            row.field = nullptr;
            makeComputed(row, session.expressions().parse(text), text, entity);
            continue;
        }
        row.field = &recording.fieldFor(entity, *row.field);
        row.declared.unit = row.declared.unit.empty() ? row.field->unit : row.declared.unit;
        row.declared.names = row.field->type == FieldType::Enum ? row.field->enumerants : row.declared.names;
        row.look = isVector ? CardRow::Vector : lookOfRow(row.declared, row.field->type);
        row.subject = row.field->scope == FieldScope::Machine ? noEntity : entity;
    }
    return rows;
}

} // namespace walkerscope::ui
