#pragma once

#include "recordings/store/Recording.h"

#include <bit>
#include <utility>

namespace walkerscope::analysis {

/// One machine's copy of one entity over one chunk. Its columns are decoded when they are first asked for, so all
/// functions throw Damaged.
class EntitySlice {
public:
    EntitySlice(Recording::ChunkPtr chunk, MachineId machine, EntityId entity);

    MachineId machine() const { return m_machine; }
    EntityId entity() const { return m_entity; }
    const Node& chunk() const { return *m_chunk; }
    const Recording::ChunkPtr& sharedChunk() const { return m_chunk; }
    Tick tick(int row) const { return m_chunk->ticks()[row]; }
    /// The rows in which the machine has the entity.
    RowMask present() const;
    bool has(FieldId field) const { return slot(field).entry != nullptr; }
    /// The rows in which the field is known. Like the next two, it decodes nothing.
    RowMask known(FieldId field) const { return has(field) ? slot(field).entry->known : 0; }
    /// The value of a field that is equal in all the rows that know it. Not for text.
    std::optional<Bits> constant(FieldId field) const
    {
        const ColumnEntry* entry = slot(field).entry;
        return entry && entry->order == 0 ? std::optional(entry->constant) : std::nullopt;
    }
    /// Whether both have one and the same value in all the rows that know the field.
    bool restsLike(const EntitySlice& other, FieldId field) const;

    const Column& operator[](FieldId field) const;
    /// A watch's value has whatever type it has in that row.
    std::optional<Value> value(const FieldInfo& field, int row) const;
    template <typename T>
    std::optional<T> get(Field<T> field, int row) const
    {
        const Column& column = (*this)[field.id];
        return column.knows(row) ? std::optional(column.as<T>(row)) : std::nullopt;
    }
    std::optional<Vec3> get(const VectorField& field, int row) const;
    std::optional<Quat> get(const RotationField& field, int row) const;
    /// The rows in which the field is known and `holds` is true of it.
    template <typename T, typename Test>
    RowMask where(Field<T> field, Test holds) const
    {
        if (const auto value = constant(field.id))
            return holds(fromBits<T>(*value)) ? known(field.id) : 0;
        const Column& column = (*this)[field.id];
        RowMask rows = 0;
        for (int row = 0; row < chunkRows && column.known != 0; ++row)
            rows |= RowMask{column.knows(row) && holds(column.as<T>(row))} << row;
        return rows;
    }
    /// The rows in which a float field is NaN or infinite. It keeps nothing decoded.
    RowMask nonFinite(const FieldInfo& field) const;
    /// Keeps a mask of the rows of a field that it has, which `make` is asked for once.
    template <typename Make>
    RowMask remembered(FieldId field, Make make) const
    {
        if (!slot(field).mask) {
            const RowMask mask = make();
            slot(field).mask = mask;
        }
        return *slot(field).mask;
    }

private:
    struct Slot {
        const ColumnEntry* entry = nullptr;
        std::unique_ptr<Column> decoded;
        std::optional<RowMask> mask;
    };
    Slot& slot(FieldId field) const
    {
        return field < m_places.size() && m_places[field] != notLookedUp ? m_slots[m_places[field]] : lookUp(field);
    }
    Slot& lookUp(FieldId field) const;

    Recording::ChunkPtr m_chunk;
    MachineId m_machine;
    EntityId m_entity;
    Columns m_columns;
    static constexpr std::uint32_t notLookedUp = UINT32_MAX;
    mutable std::vector<Slot> m_slots;           ///< One for each column, and a last for all fields that it lacks.
    mutable std::vector<std::uint32_t> m_places; ///< In m_slots, by field.
};

/// The rows of a mask, rising: `for (const int row : Rows(mask))`.
class Rows {
public:
    explicit Rows(RowMask rest) : m_rest(rest) {}
    Rows begin() const { return *this; }
    static Rows end() { return Rows(0); }
    int operator*() const { return std::countr_zero(m_rest); }
    void operator++() { m_rest &= m_rest - 1; }
    bool operator==(const Rows&) const = default;

private:
    RowMask m_rest;
};

/// Those of `rows` for which `holds` is true.
template <typename Test>
RowMask rowsWhere(RowMask rows, Test holds)
{
    RowMask chosen = 0;
    for (const int row : Rows(rows))
        chosen |= RowMask{holds(row)} << row;
    return chosen;
}

} // namespace walkerscope::analysis
