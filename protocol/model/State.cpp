#include "protocol/model/State.h"

#include "protocol/model/FieldTable.h"

namespace walkerscope {

void State::set(const RotationField& field, Quat rotation)
{
    set(field[0], rotation.x);
    set(field[1], rotation.y);
    set(field[2], rotation.z);
    set(field[3], rotation.w);
}

void State::set(TextField field, std::string_view text)
{
    m_texts[field.slot] = text;
    m_known[field.id] = true;
    m_touched = true;
}

std::optional<Vec3> State::get(const VectorField& field) const
{
    if (!knows(field[0].id) || !knows(field[1].id) || !knows(field[2].id))
        return std::nullopt;
    return Vec3{orZero(field[0]), orZero(field[1]), orZero(field[2])};
}

std::optional<Quat> State::get(const RotationField& field) const
{
    const auto axis = get(VectorField{field[0], field[1], field[2]});
    if (!axis || !knows(field[3].id))
        return std::nullopt;
    return Quat{axis->x, axis->y, axis->z, orZero(field[3])};
}

std::optional<std::string> State::get(TextField field) const
{
    return knows(field.id) ? std::optional(m_texts[field.slot]) : std::nullopt;
}

std::optional<Value> State::value(const FieldInfo& field) const
{
    if (field.id >= builtinFieldCount) {
        const Value* watch = m_watches.find(field.name);
        return watch ? std::optional(*watch) : std::nullopt;
    }
    if (!knows(field.id))
        return std::nullopt;
    if (field.type == FieldType::Text)
        return m_texts[builtinFields()[field.id].layout.textSlot];
    return valueFromBits(m_bits[field.id], field);
}

void State::clear()
{
    m_bits.fill(0);
    m_known.reset();
    for (std::string& text : m_texts)
        text.clear();
    watches().clear();
}

bool State::operator==(const State& other) const
{
    return m_bits == other.m_bits && m_known == other.m_known && m_texts == other.m_texts &&
           m_watches == other.m_watches;
}

} // namespace walkerscope
