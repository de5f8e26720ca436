#pragma once

#include "recordings/format/Block.h"
#include "recordings/format/Directory.h"

// A chunk's projectiles and beams as a block: the nth of each frame's lists make one set of columns.
namespace walkerscope {

/// A projectile is stored as an entity instead, with its own id added to this. The block has only those of version 1,
/// and of a chunk in which the ids do not allow that.
inline constexpr EntityId firstShotEntity = 0xA7000000;

struct FrameShots {
    std::vector<Projectile> projectiles;
    std::vector<Beam> beams;
};

/// The entity of a projectile, without its state.
EntityEntry entryOfShot(const Projectile& shot);
Projectile shotOf(const Entity& entity);
/// Whether the frames can be told again from such entities.
bool shotsCanBeEntities(std::span<const FrameShots> frames);

void encodeShots(std::span<const FrameShots> frames, bool withProjectiles, Bytes& out);
/// Fills in the frames, which are those of a chunk of `rows` from the row `first` on. Throws Damaged.
void decodeShots(ByteView block, int rows, int first, std::span<Frame> frames);

} // namespace walkerscope
