#pragma once

#include "protocol/model/Frame.h"

namespace walkerscope {

/// In a scenario, in logs and in the installed library, the machine of this name is the server.
inline const std::string serverName = "server";

inline Role roleOf(std::string_view machine)
{
    return machine == serverName ? Role::Server : Role::Client;
}

} // namespace walkerscope
