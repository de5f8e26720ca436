#include "recordings/store/MachineShares.h"

namespace walkerscope {

std::vector<MachineShare> shareMachines(const Recording& recording, const std::vector<MachineId>& machines, int threads)
{
    std::vector<MachineShare> shares(std::min<std::size_t>(threads, machines.size()));
    for (MachineShare& share : shares)
        share.reader = recording.twin();
    for (std::size_t index = 0; index < machines.size(); ++index)
        shares[index % shares.size()].machines.push_back(machines[index]);
    return shares;
}

bool hasMetDamage(const Recording& twin, const Recording& recording)
{
    return twin.index().damagedBytes != recording.index().damagedBytes ||
           !std::ranges::equal(twin.machines(), recording.machines(), {}, &MachineInfo::gaps, &MachineInfo::gaps);
}

} // namespace walkerscope
