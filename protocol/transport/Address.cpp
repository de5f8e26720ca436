#include "protocol/transport/Address.h"

#include "protocol/base/Error.h"
#include "protocol/base/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace walkerscope {
namespace {

constexpr std::string_view tcp = "tcp://";

bool staysOnThisComputer(std::string_view address)
{
    return address.starts_with("inproc://") || address.starts_with("ipc://");
}

} // namespace

std::string normaliseAddress(std::string_view text)
{
    std::string_view rest = trimmed(text);
    if (staysOnThisComputer(rest))
        return std::string(rest);
    if (rest.starts_with(tcp))
        rest.remove_prefix(tcp.size());
    const std::size_t colon = rest.rfind(':');
    const bool hasHost = colon != std::string_view::npos;
    const std::string_view host = hasHost ? rest.substr(0, colon) : "localhost";
    const std::string_view port = hasHost ? rest.substr(colon + 1) : rest;
    if (host.empty() || host.find_first_of("/; ") != std::string_view::npos ||
        (port != "*" && !parseNumber<std::uint16_t>(port)))
        throw Error(fmt::format("{} is not a valid address; an example is {}", inQuotes(text), defaultAddress));
    return fmt::format("{}{}:{}", tcp, asciiLower(host) == "localhost" ? "127.0.0.1" : host, port);
}

bool isLocalAddress(std::string_view address)
{
    if (!address.starts_with(tcp))
        return staysOnThisComputer(address);
    const std::string_view host = address.substr(tcp.size(), address.rfind(':') - tcp.size());
    const auto octets = split(host, '.');
    const auto isOctet = [](std::string_view octet) { return parseNumber<std::uint8_t>(octet).has_value(); };
    return host == "[::1]" || (octets.size() == 4 && octets[0] == "127" && std::ranges::all_of(octets, isOctet));
}

bool mayTakeControl(std::string_view address, bool allowRemote)
{
    const bool local = isLocalAddress(address);
    if (!local && !allowRemote)
        throw Error(fmt::format("{} can be reached from other computers; use an SSH tunnel, or pass --allow-remote",
                                inQuotes(address)));
    return local;
}

} // namespace walkerscope
