#pragma once

#include "protocol/model/State.h"

#include <memory>

namespace walkerscope {

/// The fields and watches of an entity, or of the machine itself. Each is unknown until it is set, and then keeps its
/// value. State has the functions for fields.
class Watched : public State {
public:
    Watched();
    Watched(const Watched& other);
    Watched(Watched&& other) noexcept;
    Watched& operator=(const Watched& other);
    Watched& operator=(Watched&& other) noexcept;
    ~Watched();

    /// Sets a value under a name of the game's own: a flag, an integer, a float, text or a Vec3. It takes constant
    /// time, and allocates only for a new name or a longer text. An integer of 2^63 or more is kept as text. Throws
    /// Error past the limit of 1,024 watches.
    template <typename T>
    void watch(std::string_view name, const T& value)
    {
        if constexpr (std::is_convertible_v<T, std::string_view>)
            watchText(name, value);
        else if constexpr (std::is_same_v<T, Vec3>)
            watchVector(name, value);
        else if constexpr (std::is_unsigned_v<T> && sizeof(T) == sizeof(std::uint64_t))
            valueOf(name) = value > INT64_MAX ? Value(std::to_string(value)) : Value(static_cast<std::int64_t>(value));
        else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
            valueOf(name) = static_cast<std::int64_t>(value);
        else
            valueOf(name) = value;
    }

private:
    friend class GamePublisher;
    struct Lookup;

    Lookup& lookup();
    Value& valueOf(std::string_view name);
    void watchText(std::string_view name, std::string_view text);
    void watchVector(std::string_view name, Vec3 vector);

    std::unique_ptr<Lookup> m_lookup; ///< Null until the first watch is set.
};

} // namespace walkerscope
