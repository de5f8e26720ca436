#pragma once

namespace walkerscope {

/// Returns true for a UTF-8 continuation byte: any byte of a character except the first.
constexpr bool isUtf8Continuation(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

} // namespace walkerscope
