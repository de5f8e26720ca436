#include "app/replay/Track.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

namespace walkerscope::replay {
namespace {

void putVarint(std::string& bytes, std::uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
}

/// Writes signed numbers, with a run of zeros as one zero and its length.
class ErrorWriter {
public:
    void put(std::int64_t error)
    {
        if (error == 0) {
            ++m_zeros;
            return;
        }
        endRun();
        putVarint(m_bytes, error < 0 ? -2 * error - 1 : 2 * error);
    }

    std::string finish()
    {
        endRun();
        return std::move(m_bytes);
    }

private:
    void endRun()
    {
        if (m_zeros == 0)
            return;
        putVarint(m_bytes, 0);
        putVarint(m_bytes, m_zeros);
        m_zeros = 0;
    }

    std::string m_bytes;
    std::uint64_t m_zeros = 0;
};

} // namespace

void Track::add(std::initializer_list<std::int32_t> row)
{
    assert(row.size() == m_columns);
    m_cells.insert(m_cells.end(), row);
}

void Track::commit(std::size_t step)
{
    const std::size_t begin = m_tables.empty() ? 0 : m_tables.back().begin + m_tables.back().size;
    if (std::ranges::equal(std::span(m_cells).subspan(begin), cellsOf(m_tables.size() - 1)))
        m_cells.resize(begin);
    else
        m_tables.push_back({step, begin, m_cells.size() - begin});
}

/// Returns no cells for an index before the first table, which has wrapped around.
std::span<const std::int32_t> Track::cellsOf(std::size_t table) const
{
    if (table >= m_tables.size())
        return {};
    return std::span(m_cells).subspan(m_tables[table].begin, m_tables[table].size);
}

std::string Track::encodeColumn(std::size_t column, Guess guess) const
{
    ErrorWriter errors;
    for (std::size_t table = 0; table < m_tables.size(); ++table) {
        const auto now = cellsOf(table);
        const auto last = guess == Guess::RowAbove ? std::span<const std::int32_t>() : cellsOf(table - 1);
        const auto older = guess == Guess::Continue ? cellsOf(table - 2) : std::span<const std::int32_t>();
        for (std::size_t at = column; at < now.size(); at += m_columns) {
            std::int64_t expected = 0;
            if (at < last.size())
                expected = at < older.size() ? 2 * std::int64_t{last[at]} - older[at] : last[at];
            else if (at >= m_columns)
                expected = now[at - m_columns];
            errors.put(now[at] - expected);
        }
    }
    return errors.finish();
}

void Track::encode(std::string& bytes) const
{
    putVarint(bytes, m_columns);
    putVarint(bytes, m_tables.size());
    std::size_t step = 0;
    for (const Table& table : m_tables) {
        putVarint(bytes, table.step - step);
        putVarint(bytes, table.size / m_columns);
        step = table.step;
    }
    for (std::size_t column = 0; column < m_columns; ++column) {
        const std::array codes{encodeColumn(column, Guess::Hold), encodeColumn(column, Guess::Continue),
                               encodeColumn(column, Guess::RowAbove)};
        const auto* const shortest = std::ranges::min_element(codes, {}, &std::string::size);
        putVarint(bytes, shortest - codes.data());
        bytes += *shortest;
    }
}

std::int32_t quantised(float value, float scale)
{
    constexpr float largest = 2e9F;
    const float scaled = std::clamp(value * scale, -largest, largest);
    return std::isnan(scaled) ? 0 : static_cast<std::int32_t>(scaled + std::copysign(0.5F, scaled));
}

} // namespace walkerscope::replay
