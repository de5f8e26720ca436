#pragma once

#include "protocol/transport/Defaults.h"

#include <string>
#include <string_view>

namespace walkerscope {

/// Expands "7450" or "host:7450" to a ZeroMQ address, and checks its syntax. Throws Error.
std::string normaliseAddress(std::string_view text);

/// Returns true if only this computer can reach a socket bound to the normalised address.
bool isLocalAddress(std::string_view address);

/// Returns true if a publisher at this address may accept control messages. Throws Error for a remote address unless
/// `allowRemote` is set.
bool mayTakeControl(std::string_view address, bool allowRemote);

} // namespace walkerscope
