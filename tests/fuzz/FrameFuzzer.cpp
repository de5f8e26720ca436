// What a publisher sends: headers, frames, statuses and refusals.

#include "protocol/base/TimeText.h"
#include "recordings/store/Recording.h"
#include "recordings/store/Writer.h"
#include "tests/fuzz/Fuzzer.h"

using namespace walkerscope;

namespace {

void record(const Frame& frame)
{
    Bytes file;
    Writer writer(sinkInto(file), {});
    writer.add(frame);
    writer.finish();
    const auto read = Recording(storageOf(file), "file").frameAt(0, frame.tick);
    fuzz::require(read && read->events == frame.events, "a frame that was recorded can be read");
}

} // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    return fuzz::tryInput(data, size, [](ByteView input) {
        const Reply reply = decodeReply(input);
        if (const auto* frame = std::get_if<Frame>(&reply.body)) {
            const Bytes again = encodeReply(reply.runId, 0, *frame);
            fuzz::require(encodeReply(reply.runId, 0, std::get<Frame>(decodeReply(again).body)) == again,
                          "a frame survives being sent on");
            record(*frame);
        } else if (const auto* header = std::get_if<Header>(&reply.body)) {
            header->terrain.heightAt(-1000.5F, 77);
            formatTime(header->firstTick, header->tickRate);
            decodeHeader(encodeHeader(*header));
        }
    });
}
