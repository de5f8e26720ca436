#include "protocol/sdk/Watched.h"

#include "protocol/model/Limits.h"

#include <unordered_map>

namespace walkerscope {

/// A cache, so a copy of a Watched starts without one.
struct Watched::Lookup {
    struct NameHash : std::hash<std::string_view> {
        using is_transparent = void; // NOLINT(readability-identifier-naming): the standard's name.
    };

    /// The index of each watch. These are only hints, since a game can change watches() directly.
    std::unordered_map<std::string, std::size_t, NameHash, std::equal_to<>> indices;
    std::string componentName; ///< A buffer that watchVector() reuses, so that it does not allocate.
};

Watched::Watched() = default;
Watched::Watched(const Watched& other) : State(other) {}
Watched::Watched(Watched&& other) noexcept = default;
Watched& Watched::operator=(Watched&& other) noexcept = default;
Watched::~Watched() = default;

Watched& Watched::operator=(const Watched& other)
{
    return *this = Watched(other);
}

Watched::Lookup& Watched::lookup()
{
    if (!m_lookup)
        m_lookup = std::make_unique<Lookup>();
    return *m_lookup;
}

Value& Watched::valueOf(std::string_view name)
{
    Values& all = watches();
    auto& indices = lookup().indices;
    const auto hint = indices.find(name);
    if (hint != indices.end() && hint->second < all.size() && all[hint->second].name == name)
        return all[hint->second].value;
    // If every watch has a hint, a name without one is new, and needs no search.
    const bool isNew = hint == indices.end() && indices.size() == all.size();
    const std::size_t index = isNew ? all.size() : std::ranges::find(all, name, &NamedValue::name) - all.begin();
    if (index == all.size()) {
        checkLength(index + 1, limits::namedValues, "watches");
        all.add(std::string(name), false);
    }
    indices.insert_or_assign(std::string(name), index);
    return all[index].value;
}

void Watched::watchText(std::string_view name, std::string_view text)
{
    Value& value = valueOf(name);
    (typeOf(value) == FieldType::Text ? std::get<std::string>(value) : value.emplace<std::string>()) = text;
}

void Watched::watchVector(std::string_view name, Vec3 vector)
{
    std::string& componentName = lookup().componentName.assign(name).append(".x");
    for (const float component : {vector.x, vector.y, vector.z}) {
        valueOf(componentName) = component;
        ++componentName.back();
    }
}

} // namespace walkerscope
