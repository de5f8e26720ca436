#pragma once

#include "inspector/views/cards/Blocks.h"
#include "inspector/views/cards/InstrumentData.h"

namespace walkerscope::ui {

/// A column for each hardpoint: its bits before and now, its module, and what each machine has mounted. The block
/// needs room for at most `mostMachines` machines.
Block loadoutTable(const InstrumentData& data, std::size_t mostMachines);

} // namespace walkerscope::ui
