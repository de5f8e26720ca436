#pragma once

#include "protocol/model/Value.h"
#include "protocol/schema/Fields.h"

#include <array>
#include <bitset>
#include <utility>

namespace walkerscope {

/// The x, y and z of a vector field, such as fields::body::position.
using VectorField = std::array<Field<float>, 3>;
/// The x, y, z and w of a quaternion field.
using RotationField = std::array<Field<float>, 4>;

/// One machine's field values for one entity, or for itself, at one tick. A field is unknown until it is set.
/// The values are stored inline, so that setting one costs no call.
class State {
public:
    /// Sets a field, as in `set(fields::body::yaw, 90)`. Fields.h lists them.
    template <typename T>
    void set(Field<T> field, std::type_identity_t<T> value)
    {
        setBits(field.id, toBits(value));
    }
    void set(const VectorField& field, Vec3 vector)
    {
        set(field[0], vector.x);
        set(field[1], vector.y);
        set(field[2], vector.z);
    }
    void set(const RotationField& field, Quat rotation);
    void set(TextField field, std::string_view text);
    /// Sets a field other than text to a result of toBits().
    void setBits(FieldId id, Bits bits)
    {
        m_bits[id] = bits;
        m_known[id] = true;
        m_touched = true;
    }

    /// Returns a field's value, or nullopt if it is unknown.
    template <typename T>
    std::optional<T> get(Field<T> field) const
    {
        return knows(field.id) ? std::optional(fromBits<T>(m_bits[field.id])) : std::nullopt;
    }
    std::optional<Vec3> get(const VectorField& field) const;
    std::optional<Quat> get(const RotationField& field) const;
    std::optional<std::string> get(TextField field) const;

    /// Returns the value, or zero if it is unknown. Use it to draw a pose, not to display a number.
    template <typename T>
    T orZero(Field<T> field) const
    {
        return fromBits<T>(m_bits[field.id]);
    }

    /// Returns the value of any field or watch. A watch's value has the type that it was last given.
    std::optional<Value> value(const FieldInfo& field) const;

    /// Returns true if the field has been set.
    bool knows(FieldId id) const { return m_known[id]; }
    /// Returns knows() for every field, by id.
    const std::bitset<builtinFieldCount>& known() const { return m_known; }
    /// Returns the stored form of a field other than text; 0 if it is unknown.
    Bits bits(FieldId id) const { return m_bits[id]; }
    /// Returns a text field by its TextField::slot; empty if it is unknown.
    const std::string& text(std::size_t slot) const { return m_texts[slot]; }

    /// Returns the values that have names of the game's own.
    Values& watches()
    {
        m_touched = true;
        return m_watches;
    }
    const Values& watches() const { return m_watches; }

    /// Makes everything unknown again.
    void clear();
    bool operator==(const State& other) const;

protected:
    /// Returns true if the state may have changed since the last call.
    bool takeTouched() { return std::exchange(m_touched, false); }

private:
    std::array<Bits, builtinFieldCount> m_bits{};
    std::bitset<builtinFieldCount> m_known;
    std::array<std::string, textFieldCount> m_texts;
    Values m_watches;
    bool m_touched = true;
};

} // namespace walkerscope
