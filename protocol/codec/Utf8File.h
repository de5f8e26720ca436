#pragma once

#include "protocol/base/Path.h"

#include <fstream>

namespace walkerscope {

/// Reads a profile or a terrain as UTF-8. Games read these through the installed library, which has no Qt; all other
/// text files go through recordings/text/.
class Utf8File {
public:
    /// Opens a file of UTF-8, or of UTF-16 with a byte-order mark. Throws Error.
    explicit Utf8File(const Path& path);

    /// Reads up to `byteCount` bytes, an even number, and returns their text without the mark. Empty at the end.
    std::string read(std::size_t byteCount);

private:
    enum class Encoding { Utf8, Utf16Little, Utf16Big };

    std::ifstream m_file;
    Encoding m_encoding = Encoding::Utf8;
    bool m_atStart = true;
};

} // namespace walkerscope
