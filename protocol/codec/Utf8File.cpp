#include "protocol/codec/Utf8File.h"

#include "protocol/base/Error.h"

#include <kj/encoding.h>

#include <utility>

namespace walkerscope {

Utf8File::Utf8File(const Path& path)
{
    if (std::error_code ignored; is_directory(path, ignored))
        throw Error(path.string() + " is a folder, not a file");
    m_file.open(static_cast<const std::filesystem::path&>(path), std::ios::binary);
    if (!m_file)
        throw Error("cannot open " + path.string() + ": " + std::generic_category().message(errno));
}

std::string Utf8File::read(std::size_t byteCount)
{
    std::string text(byteCount, '\0');
    text.resize(m_file.read(text.data(), std::ssize(text)).gcount());
    if (m_atStart && text.starts_with("\xFF\xFE"))
        m_encoding = Encoding::Utf16Little;
    if (m_atStart && text.starts_with("\xFE\xFF"))
        m_encoding = Encoding::Utf16Big;
    if (m_encoding != Encoding::Utf8) {
        const std::size_t high = m_encoding == Encoding::Utf16Little ? 1 : 0;
        std::u16string units;
        for (std::size_t i = 0; i + 1 < text.size(); i += 2)
            units += static_cast<char16_t>(std::uint8_t(text[i + high]) << 8 | std::uint8_t(text[i + 1 - high]));
        const auto decoded = kj::decodeUtf16({units.data(), units.size()});
        text.assign(decoded.begin(), decoded.size());
    }
    if (constexpr std::string_view mark = "\uFEFF"; std::exchange(m_atStart, false) && text.starts_with(mark))
        text.erase(0, mark.size());
    return text;
}

} // namespace walkerscope
