#pragma once

#include "recordings/text/TextDecoder.h"

#include <optional>

namespace walkerscope::logs {

struct Line {
    std::string_view
        text; ///< Without its ending, and valid until the next is read. It may hold bytes that are not UTF-8.
    std::int64_t number = 0;
    bool unfinished = false; ///< The file ends inside this line.
    bool overlong = false;   ///< Only the first longestLine bytes are kept.
    bool isPlain = false;    ///< The line is known to be all ASCII.
};

/// Reads a growing text file a line at a time, with any line ending, and returns the lines as UTF-8.
class LineReader {
public:
    static constexpr std::size_t longestLine = 16384;

    explicit LineReader(std::shared_ptr<const Storage> storage) : m_storage(std::move(storage)) {}

    /// Returns the next complete line, or none if there is none yet.
    std::optional<Line> next();
    /// Returns the text after the last line ending, for a file that has stopped growing.
    std::optional<Line> takeRest();
    std::int64_t linesRead() const { return m_count; }
    std::uint64_t bytesRead() const { return m_offset; }

private:
    bool refill();
    Line takeLine(bool unfinished);

    std::shared_ptr<const Storage> m_storage;
    std::uint64_t m_offset = 0;
    std::optional<TextDecoder> m_decoder; ///< None until the file is long enough to show its byte-order mark.
    std::string m_block;
    std::size_t m_next = 0; ///< An index into m_block.
    bool m_afterReturn = false;
    std::string m_begun; ///< The start of a line that is not plain, or that does not fit in the block.
    bool m_isOverlong = false;
    std::string m_taken;
    std::int64_t m_count = 0;
};

} // namespace walkerscope::logs
