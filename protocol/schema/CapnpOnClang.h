#pragma once

// Comes before any other header of Cap'n Proto. Its version 0.9 counts on the compiler to reverse these two operators,
// which C++20 forbids and Clang refuses from version 16 on. The fuzzers and clang-tidy use that compiler.

#include <capnp/common.h>
#include <kj/string.h>

#if defined(__clang__) && __clang_major__ >= 16 && CAPNP_VERSION < 10000
namespace kj {

inline bool operator==(const char* left, const StringPtr& right)
{
    return right == StringPtr(left);
}

inline bool operator!=(const char* left, const StringPtr& right)
{
    return right != StringPtr(left);
}

} // namespace kj
#endif
