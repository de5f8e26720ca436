// A bundle. A zip's own checksums would keep mutations from the manifest, so other input is zipped as one.

#include "recordings/bundle/Bundle.h"
#include "tests/fuzz/Fuzzer.h"
#include "tests/recordings/Zip.h"

using namespace walkerscope;

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    return fuzz::tryInput(data, size, [](ByteView input) {
        const Bytes zip = input.starts_with("PK")
                              ? Bytes(input)
                              : test::zipOf({{members::manifest, Bytes(input)}, {members::report, "# Report\n"}});
        const Bundle bundle = readBundle(*storageOf(zip), "bundle");
        Bytes again;
        writeBundle(bundle, *sinkInto(again));
        if (const Bytes* clip = bundle.member(members::clip))
            Recording(storageOf(*clip), "clip").ticks();
    });
}
