#pragma once

#include <filesystem>
#include <string_view>
#include <type_traits>

namespace walkerscope {

template <typename Text>
concept Utf8Text = std::is_convertible_v<const Text&, std::string_view>;

/// The one conversion from text to a path. On Windows, std::filesystem would read the text in the C library's code
/// page.
inline std::filesystem::path pathFromUtf8(std::string_view text)
{
    return std::u8string(text.begin(), text.end());
}

/// A path that reads text as UTF-8 on every system. Wrap text in it before passing the text to std::filesystem.
class Path : public std::filesystem::path {
public:
    Path() = default;
    Path(std::filesystem::path other) : path(std::move(other)) {}
    template <Utf8Text Text>
    Path(const Text& text) : path(pathFromUtf8(text))
    {
    }
};

/// Takes precedence over the standard operator, which would convert the name itself.
template <Utf8Text Text>
Path operator/(const std::filesystem::path& folder, const Text& name)
{
    return folder / pathFromUtf8(name);
}

} // namespace walkerscope
