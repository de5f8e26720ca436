#pragma once

#include "recordings/format/EncodedNode.h"

namespace walkerscope {

/// One entity's columns in the chunk that is being filled. A value holds until another is set, also into the next
/// chunk, and only a column that changes takes room for its rows.
class OpenBlock {
public:
    /// From the row on, it knows what the state has, and nothing else. Its watches must be in the table.
    void set(int row, const State& state, FieldScope scope, const FieldTable& fields);
    void forget(int row);
    void countEvent(int row, FieldId kind);

    /// Appends the block and its summaries, and begins again at row 0.
    void encode(EntityId entity, EncodedNode& node);

private:
    struct OpenColumn {
        FieldId field;
        FieldType type;
        bool isWatched = false;  ///< While a state is being set.
        std::uint8_t filled = 0; ///< From this row on, the value is the present one.
        int history = -1;        ///< A place in m_histories, once it has changed.
        RowMask known = 0;       ///< With all rows that are to come, while it has a value.
        Bits value = 0;          ///< For a text, bits that no state has.
    };
    struct History {
        Column column;
        std::string text; ///< The present value of a text.
    };

    OpenColumn& columnOf(FieldId field, FieldType type);
    History& historyOf(OpenColumn& column);
    /// For a state that knows what the last one knew, as most do.
    void setChanged(int row, const State& state);
    void setBits(OpenColumn& column, int row, Bits bits);
    void setText(OpenColumn& column, int row, const std::string& text);
    /// Enters the present value in the rows before that one.
    void fill(OpenColumn& column, int row);

    std::vector<OpenColumn> m_columns;      ///< By rising field.
    std::bitset<builtinFieldCount> m_known; ///< By the last state.
    bool m_hasWatches = false;
    std::vector<History> m_histories;
};

} // namespace walkerscope
