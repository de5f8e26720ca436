#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace walkerscope {

/// Declares a kind of event: its name, its values, and the sentence that describes it.
///
/// In the title and the detail, {name} is replaced by a value, and {name?words} by the words if that flag is set. The
/// parts of the detail are separated by |, and a part whose value is missing is left out.
struct EventKind {
    /// Use as `detail` to list all values that the event has.
    static constexpr std::string_view allValues = "*";

    /// `values` is a space-separated list of names. A title or detail that uses any other name does not compile.
    consteval EventKind(std::string_view name, std::string_view values, std::string_view title,
                        std::string_view detail = {})
        : name(name), values(values), title(title), detail(detail)
    {
        for (std::string_view rest : {title, detail}) {
            while (rest.find('{') != std::string_view::npos) {
                rest.remove_prefix(rest.find('{') + 1);
                require(rest.substr(0, rest.find_first_of("?}")));
            }
        }
    }

    /// Makes a kind from a name read from a recording. The name must outlive the result.
    static constexpr EventKind named(std::string_view name) { return EventKind(name); }

    /// Returns the name of one of the kind's values. A mistyped name does not compile:
    /// `event.values.text(commonEvents.streamOut["reason"])`.
    consteval const char* operator[](const char* value) const
    {
        require(value);
        return value;
    }

    constexpr bool hasValue(std::string_view value) const
    {
        for (std::size_t start = 0; start < values.size();) {
            const std::size_t end = std::min(values.find(' ', start), values.size());
            if (values.substr(start, end - start) == value)
                return true;
            start = end + 1;
        }
        return false;
    }

    constexpr bool operator==(const EventKind& other) const { return name == other.name; }
    constexpr bool operator==(std::string_view kind) const { return name == kind; }

    std::string_view name;
    std::string_view values;
    std::string_view title;
    std::string_view detail;

private:
    constexpr explicit EventKind(std::string_view name) : name(name) {}

    constexpr void require(std::string_view value) const
    {
        if (!hasValue(value))
            throw std::logic_error("this kind of event does not declare that value");
    }
};

/// Returns the members of a struct that contains only EventKinds, so that they need not be listed a second time.
template <typename Declarations>
std::vector<EventKind> eventKindsOf(const Declarations& declarations)
{
    const auto kinds = std::bit_cast<std::array<EventKind, sizeof(Declarations) / sizeof(EventKind)>>(declarations);
    return {kinds.begin(), kinds.end()};
}

} // namespace walkerscope
