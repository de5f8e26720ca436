#include "recordings/format/Checksum.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace walkerscope {

std::uint64_t checksum(ByteView bytes)
{
    return XXH3_64bits(bytes.data(), bytes.size());
}

} // namespace walkerscope
