#pragma once

#include "recordings/store/Files.h"

namespace walkerscope {

/// Converts a text file to UTF-8, a block at a time. A byte-order mark names the encoding, and is removed. A file
/// without one is UTF-8 already, and is passed on as it is.
class TextDecoder {
public:
    /// The length of the longest byte-order mark.
    static constexpr std::size_t markBytes = 4;

    /// `start` is the file's first `markBytes` bytes, or more; or all of a shorter file.
    explicit TextDecoder(ByteView start);
    TextDecoder(TextDecoder&&) noexcept;
    TextDecoder& operator=(TextDecoder&&) noexcept;
    ~TextDecoder();

    /// Decodes the next block. A character that the block cuts is returned with the following block.
    std::string decode(Bytes block);

private:
    struct Converters;
    std::unique_ptr<Converters> m_converters; ///< Null for a file without a mark.
};

/// Converts the bytes of a whole text file to UTF-8 with LF line endings.
std::string decodeText(Bytes bytes);
/// Reads a file or pipe of up to `limit` bytes, as decodeText() converts it. Throws Error.
std::string readTextFile(const Path& path, std::size_t limit);

} // namespace walkerscope
