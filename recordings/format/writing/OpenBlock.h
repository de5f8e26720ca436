#pragma once

#include "recordings/format/writing/EncodedNode.h"

#include <span>

namespace walkerscope {

/// One entity's columns in the chunk that is being filled. A value holds until another is set, also into the next
/// chunk, and only a column that changes uses memory for its rows.
class OpenBlock {
public:
    /// Sets the state from this row on. Fields that it lacks become unknown. `watches` has their column numbers.
    void set(int row, const State& state, std::span<const FieldId> watches);
    void forget(int row);
    void countEvent(int row, FieldId kind);

    /// Appends the block and its summaries, and begins again at row 0.
    void encode(EntityId entity, EncodedNode& node);

    /// Returns the block that a chunk gets if nothing changes in it. Call this between two chunks.
    Bytes restingBlock() const;
    /// Takes the values of a restingBlock(), from row 0 on. Call this first.
    void resume(ByteView block, const FieldTable& fields);

private:
    struct OpenColumn {
        FieldId field;
        FieldType type;
        bool isWatched = false;  ///< Used only during setAll().
        std::uint8_t filled = 0; ///< From this row on, the column has the current value.
        int history = -1;        ///< An index into m_histories, once the value has changed.
        RowMask known = 0;       ///< Includes all future rows while the column has a value.
        Bits value = 0;          ///< For a text, bits that no state has.
    };
    struct History {
        Column column;
        std::string text; ///< The current value of a text column.
    };

    OpenColumn& columnOf(FieldId field, FieldType type);
    History& historyOf(OpenColumn& column);

    bool hasSameWatches(std::span<const FieldId> watches) const;
    /// The fast path of set(), for a state with the same known fields and watches as the previous one, as most have.
    void setChanged(int row, const State& state);
    void setAll(int row, const State& state, std::span<const FieldId> watches);
    void setValue(OpenColumn& column, int row, const Value& value);
    void setBits(OpenColumn& column, int row, Bits bits);
    void setText(OpenColumn& column, int row, const std::string& text);
    /// Writes the current value into the rows before `row`.
    void fill(OpenColumn& column, int row);

    std::vector<OpenColumn> m_columns;      ///< Sorted by field.
    std::bitset<builtinFieldCount> m_known; ///< The fields that were known in the last state.
    std::vector<std::uint32_t> m_watched;   ///< For each watch of the last state, an index into m_columns.
    bool m_isLikeLastState = true;          ///< Those two still describe the columns, so that setChanged() may be used.
    std::vector<History> m_histories;
};

/// Whether a restingBlock() has exactly the values of an entity's state.
bool isSameState(ByteView block, const State& state, const FieldTable& fields);

} // namespace walkerscope
