#pragma once

#include "app/replay/Pack.h"
#include "app/replay/Palette.h"
#include "inspector/model/scene/Scene.h"
#include "inspector/views/viewport/Meshes.h"

namespace walkerscope::replay {

/// How many steps of a cell make a metre.
inline constexpr float cellsPerMetre = 128;
/// How many steps of a cell make 1, in a rotation, a normal or a shader's style.
inline constexpr float cellsPerUnit = 2048;

/// The ways in which the player draws shapes: each is one of the viewport's meshes with one of its shaders. A batch is
/// added when it is first asked for.
class Batches {
public:
    Batches(Pack& pack, Palette& palette) : m_pack(pack), m_palette(palette) {}

    // These return a batch's index.
    std::size_t ofShape(const ui::Shape& shape);
    std::size_t ofBubbles();
    std::size_t ofSky();
    /// Adds a batch for this part of the terrain.
    std::size_t addGround(const Terrain& terrain, const ui::TerrainPatch& patch);

    /// Returns the player's description of all batches.
    const Json& description() const { return m_batches; }

private:
    /// The order in which batches are drawn. Those from Shadows on are translucent.
    enum class Pass { Opaque, Backdrop, Shadows, Clear, Bubbles };

    /// `meshScale` is the number of a cell's steps in one unit of the mesh.
    std::size_t add(const ui::Mesh& mesh, float meshScale, const char* shader, Pass pass, Json options);

    Pack& m_pack;
    Palette& m_palette;
    Json m_batches = Json::array();
    std::map<std::pair<Primitive, ui::Shape::Finish>, std::size_t> m_ofShapes;
    std::optional<std::size_t> m_ofBubbles;
    std::optional<std::size_t> m_ofSky;
};

} // namespace walkerscope::replay
