#include "protocol/walker/Module.h"

#include "protocol/model/Header.h"
#include "protocol/walker/Anatomy.h"

#include <algorithm>

namespace walkerscope {

const Module* Header::module(int hardpoint, std::int64_t index) const
{
    const auto found = std::ranges::find_if(modules, [&](const Module& module) {
        return module.index == index && module.moduleClass == hardpoints[hardpoint].moduleClass;
    });
    return found == modules.end() ? nullptr : &*found;
}

} // namespace walkerscope
