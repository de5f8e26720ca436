#pragma once

#include "protocol/base/Error.h"
#include "protocol/codec/Codec.h"

#include <cstdio>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace walkerscope::fuzz {

/// Bad input may be refused with an Error. Any other exception is a fault.
template <typename Use>
int tryInput(const std::uint8_t* data, std::size_t size, Use use)
{
    try {
        use(ByteView(reinterpret_cast<const char*>(data), size));
    } catch (const Error&) {
        return 0;
    }
    return 0;
}

inline void require(bool holds, const char* promise)
{
    if (!holds) {
        std::fprintf(stderr, "broken promise: %s\n", promise);
        std::abort();
    }
}

} // namespace walkerscope::fuzz
