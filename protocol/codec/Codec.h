#pragma once

// Converts between Cap'n Proto messages and plain values. Decoding validates and copies everything, so the result owns
// its data. It throws only Error.

#include "protocol/model/Limits.h"
#include "protocol/model/Messages.h"

#include <span>

namespace walkerscope {

/// Binary data, not text.
using Bytes = std::string;
using ByteView = std::string_view;

/// Thrown by decodeReply() for an invalid frame whose run id and sequence number can still be read.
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
