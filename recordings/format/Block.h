#pragma once

// A block is the columns of one entity, or of the machine itself, in one chunk or summary node.

#include "recordings/format/ByteIo.h"
#include "recordings/format/Column.h"

namespace walkerscope {

class BlockWriter {
public:
    BlockWriter(Bytes& out, int rows) : m_out(out), m_rows(rows) {}

    /// Appends a column, and sets `column.constant`. Add columns in order of number, each with at least one known row.
    void add(std::uint32_t number, Column& column, FieldType type);
    /// Appends a numeric column that has the same value in all of its known rows. Add columns in order of number.
    void addConstant(std::uint32_t number, RowMask known, Bits value);

private:
    void putTag(std::uint32_t number, RowMask known, unsigned coding);

    Bytes& m_out;
    int m_rows;
    std::uint32_t m_nextNumber = 0;
    Bytes m_packed;
};

/// The position and coding of one column in a block.
struct ColumnEntry {
    std::uint32_t number = 0;
    RowMask known = 0;
    int order = 0;       ///< The order of the differences; 0 for a constant.
    bool scaled = false; ///< The values are floats, stored as multiples of a power of two.
    Bits constant = 0;
    ByteView packed;
    ByteView texts;

    /// Decodes the rows from `firstRow` to before `rowEnd`, and leaves the others unknown. Throws Damaged.
    void decode(Column& column, FieldType type, int rowEnd = chunkRows, int firstRow = 0) const;
};

/// Steps through a block's columns without decoding them. The bytes must outlive it and its entries.
class BlockReader {
public:
    BlockReader(ByteView block, int rows) : m_reader(block), m_allRows(firstRows(rows)) {}

    /// Reads the next column's entry. Returns false at the end. Throws Damaged.
    bool next(ColumnEntry& entry);

private:
    ByteReader m_reader;
    RowMask m_allRows;
    std::uint64_t m_nextNumber = 0;
};

} // namespace walkerscope
