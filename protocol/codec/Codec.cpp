#include "protocol/codec/Codec.h"

#include "protocol/codec/CodecParts.h"
#include "protocol/schema/wire.capnp.h"

#include <capnp/message.h>
#include <capnp/serialize.h>
#include <kj/io.h>

#include <cstring>

namespace walkerscope {
namespace {

template <typename Root, typename Fill>
Bytes encode(Fill fill)
{
    capnp::MallocMessageBuilder message;
    fill(message.initRoot<Root>());
    Bytes bytes(capnp::computeSerializedSizeInWords(message) * sizeof(capnp::word), '\0');
    kj::ArrayOutputStream stream(kj::arrayPtr(reinterpret_cast<kj::byte*>(bytes.data()), bytes.size()));
    capnp::writeMessage(stream, message);
    return bytes;
}

template <typename Root, typename Convert>
auto decode(ByteView bytes, Convert convert)
{
    checkLength(bytes.size(), limits::messageBytes, "bytes in one message");
    if (bytes.empty() || bytes.size() % sizeof(capnp::word) != 0)
        throw Error(fmt::format("{} bytes cannot be a Cap'n Proto message", bytes.size()));
    // ZeroMQ's small buffers are often misaligned, and are then copied.
    const std::size_t count = bytes.size() / sizeof(capnp::word);
    const bool aligned = reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(capnp::word) == 0;
    auto copy = kj::heapArray<capnp::word>(aligned ? 0 : count);
    if (!aligned)
        std::memcpy(copy.asBytes().begin(), bytes.data(), bytes.size());
    const auto words = kj::arrayPtr(aligned ? reinterpret_cast<const capnp::word*>(bytes.data()) : copy.begin(), count);
    try {
        // A few bytes can claim millions of empty structs; the traversal limit refuses those.
        capnp::ReaderOptions options;
        options.traversalLimitInWords = words.size() * 4;
        capnp::FlatArrayMessageReader message(words, options);
        return convert(message.getRoot<Root>());
    } catch (const kj::Exception& exception) {
        throw Error(fmt::format("malformed message: {}", inQuotes(exception.getDescription().cStr())));
    }
}

template <typename Fill>
Bytes encodeReplyWith(const std::string& runId, Fill fill)
{
    return encode<schema::Reply>([&](schema::Reply::Builder out) {
        out.setRunId(codec::textOf(runId));
        fill(out);
    });
}

Control readControl(schema::Control::Reader in)
{
    return {static_cast<Control::Command>(in.getCommand()), in.getAmount(), codec::read(in.getAction()),
            codec::read(in.getScenario()), codec::read(in.getOverrides())};
}

Status readStatus(schema::Status::Reader in)
{
    return {codec::readEnum(in.getState(), RunState::Ended), in.getPublished(), allTicks.clamp(in.getTick()),
            in.getSpeed()};
}

} // namespace

Bytes encodeHeader(const Header& header)
{
    return encode<schema::Header>([&](auto out) { codec::write(out, header); });
}

Header decodeHeader(ByteView bytes)
{
    return decode<schema::Header>(bytes, [](auto in) { return codec::read(in); });
}

Bytes encodeFrames(std::span<const Frame> frames)
{
    return encode<schema::FrameList>([&](schema::FrameList::Builder out) {
        auto list = out.initFrames(frames.size());
        for (unsigned i = 0; i < frames.size(); ++i)
            codec::write(list[i], frames[i]);
    });
}

std::vector<Frame> decodeFrames(ByteView bytes)
{
    return decode<schema::FrameList>(bytes, [](schema::FrameList::Reader in) {
        codec::SizeBudget budget;
        return codec::readList(in.getFrames(), "frames", [&](auto frame) { return budget.charge(codec::read(frame)); });
    });
}

Bytes encodeRequest(const Subscribe& subscribe)
{
    return encode<schema::Request>([&](schema::Request::Builder request) {
        auto out = request.initSubscribe();
        out.setRunId(codec::textOf(subscribe.runId));
        out.setNextSequence(subscribe.nextSequence);
        out.setWindow(subscribe.window);
    });
}

Bytes encodeRequest(const Control& control)
{
    return encode<schema::Request>([&](schema::Request::Builder request) {
        auto out = request.initControl();
        out.setCommand(static_cast<schema::Control::Command>(control.command));
        out.setAmount(control.amount);
        codec::write(out.initAction(control.action.size()), control.action);
        out.setScenario(codec::textOf(control.scenario));
        codec::write(out.initOverrides(control.overrides.size()), control.overrides);
    });
}

Request decodeRequest(ByteView bytes)
{
    return decode<schema::Request>(bytes, [](schema::Request::Reader in) -> Request {
        if (in.isControl())
            return readControl(in.getControl());
        if (!in.isSubscribe())
            return {};
        const auto subscribe = in.getSubscribe();
        return Subscribe{codec::read(subscribe.getRunId()), subscribe.getNextSequence(), subscribe.getWindow()};
    });
}

Bytes encodeReply(const Header& header)
{
    return encodeReplyWith(header.runId, [&](auto out) { codec::write(out.initHeader(), header); });
}

Bytes encodeReply(const std::string& runId, std::uint64_t sequence, const Frame& frame)
{
    return encodeReplyWith(runId, [&](schema::Reply::Builder out) {
        out.setSequence(sequence);
        codec::write(out.initFrame(), frame);
    });
}

Bytes encodeReply(const std::string& runId, const Status& status)
{
    return encodeReplyWith(runId, [&](schema::Reply::Builder reply) {
        auto out = reply.initStatus();
        out.setState(static_cast<schema::Status::State>(status.state));
        out.setPublished(status.published);
        out.setTick(status.tick);
        out.setSpeed(status.speed);
    });
}

Bytes encodeReply(const std::string& runId, const Refusal& refusal)
{
    return encodeReplyWith(runId, [&](auto out) { out.setRefusal(refusal.reason); });
}

Reply decodeReply(ByteView bytes)
{
    Reply reply;
    bool isFrame = false;
    const auto read = [&](schema::Reply::Reader in) {
        reply = {codec::read(in.getRunId()), in.getSequence()};
        if (reply.runId.empty())
            throw Error("a message has no run id");
        isFrame = in.isFrame();
        switch (in.which()) {
        case schema::Reply::HEADER: reply.body = codec::read(in.getHeader()); break;
        case schema::Reply::FRAME: reply.body = codec::read(in.getFrame()); break;
        case schema::Reply::STATUS: reply.body = readStatus(in.getStatus()); break;
        case schema::Reply::REFUSAL: reply.body = Refusal{codec::read(in.getRefusal())}; break;
        }
    };
    try {
        decode<schema::Reply>(bytes, read);
    } catch (const Error& error) {
        if (isFrame)
            throw BadReply(error, {reply.runId, reply.sequence});
        throw;
    }
    return reply;
}

} // namespace walkerscope
