#pragma once

#include <cstdint>
#include <string_view>

namespace walkerscope::sim {

/// SplitMix64. The standard library's distributions differ between implementations, so they are not used.
class Random {
public:
    /// Each purpose has its own stream, so adding a client does not change the random numbers of another's link.
    /// `index` distinguishes clients or entities with the same purpose. Names are not used, so renaming changes no run.
    Random(std::uint64_t seed, std::string_view purpose, std::uint64_t index = 0) : m_state(seed)
    {
        for (const char character : purpose)
            m_state = next() ^ static_cast<unsigned char>(character);
        m_state ^= index << 8;
    }

    std::uint64_t next()
    {
        std::uint64_t mixed = m_state += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
        return mixed ^ mixed >> 31;
    }

    /// Returns a number from 0 up to, but not including, 1.
    double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    double between(double low, double high) { return low + (high - low) * unit(); }
    bool chance(double probability) { return unit() < probability; }
    /// Returns an integer from `low` to `high`, both included.
    std::int64_t integer(std::int64_t low, std::int64_t high)
    {
        return low + static_cast<std::int64_t>(next() % static_cast<std::uint64_t>(high - low + 1));
    }

private:
    std::uint64_t m_state;
};

} // namespace walkerscope::sim
