#pragma once

// Cap'n Proto to plain values and back. Decoding copies, checks and owns everything, and throws only Error.

#include "protocol/model/Limits.h"
#include "protocol/model/Messages.h"

#include <span>

namespace walkerscope {

/// Bytes, not text.
using Bytes = std::string;
using ByteView = std::string_view;

/// From decodeReply(), for a frame that is not valid but whose place in the stream can be read.
class BadReply : public Error {
public:
    BadReply(const Error& cause, Reply envelope) : Error(cause), envelope(std::move(envelope)) {}

    Reply envelope;
};

Bytes encodeHeader(const Header& header);
Header decodeHeader(ByteView bytes);

Bytes encodeFrames(std::span<const Frame> frames);
std::vector<Frame> decodeFrames(ByteView bytes);

Bytes encodeRequest(const Subscribe& subscribe);
Bytes encodeRequest(const Control& control);
Request decodeRequest(ByteView bytes);

Bytes encodeReply(const Header& header);
Bytes encodeReply(const std::string& runId, std::uint64_t sequence, const Frame& frame);
Bytes encodeReply(const std::string& runId, const Status& status);
Bytes encodeReply(const std::string& runId, const Refusal& refusal);
Reply decodeReply(ByteView bytes);

} // namespace walkerscope
