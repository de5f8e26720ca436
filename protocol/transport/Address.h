#pragma once

#include <string>
#include <string_view>

namespace walkerscope {

inline constexpr const char* defaultAddress = "tcp://127.0.0.1:7450";

/// Completes "7450" and "host:7450" to a ZeroMQ address, and checks its form. Throws Error.
std::string normaliseAddress(std::string_view text);

/// True if only this computer can reach a socket bound to the normalised address.
bool isLocalAddress(std::string_view address);

/// Whether a publisher bound there may take control. Throws Error for a remote address that was not allowed.
bool mayTakeControl(std::string_view address, bool allowRemote);

} // namespace walkerscope
