#include "app/replay/Batches.h"

#include "inspector/views/viewport/Shaders.h"

#include <fmt/format.h>

namespace walkerscope::replay {
namespace {

/// Gives one of the viewport's shaders the first line that WebGL 2 needs.
std::string forWebGl(const std::string& source, const char* definitions = "")
{
    return fmt::format("#version 300 es\nprecision highp float;\n{}{}", definitions, source);
}

} // namespace

std::size_t Batches::add(const ui::Mesh& mesh, float meshScale, const char* shader, Pass pass, Json options)
{
    Track vertices(7);
    for (const ui::Mesh::Vertex& vertex : mesh.vertices) {
        const Vec3 at = vertex.position;
        const Vec3 normal = vertex.normal;
        vertices.add({quantised(at.x, meshScale), quantised(at.y, meshScale), quantised(at.z, meshScale),
                      quantised(normal.x, cellsPerUnit), quantised(normal.y, cellsPerUnit),
                      quantised(normal.z, cellsPerUnit), quantised(vertex.inset, cellsPerUnit)});
    }
    vertices.commit(0);
    // three.js takes counter-clockwise faces for the front.
    Track triangles(3);
    const auto corner = [&mesh](std::size_t at) { return static_cast<std::int32_t>(mesh.indices[at]); };
    for (std::size_t at = 0; at < mesh.indices.size(); at += 3)
        triangles.add({corner(at), corner(at + 2), corner(at + 1)});
    triangles.commit(0);

    options.update(
        {{"vertices", m_pack.add(vertices)},
         {"triangles", m_pack.add(triangles)},
         {"meshScale", meshScale},
         {"vertexShader", m_pack.textId(forWebGl(ui::vertexShader, pass == Pass::Bubbles ? "#define ROUND\n" : ""))},
         {"fragmentShader", m_pack.textId(forWebGl(std::string(ui::fragmentPrologue) + shader))},
         {"order", pass},
         {"isClear", pass >= Pass::Shadows},
         {"hasBothSides", pass == Pass::Backdrop || pass == Pass::Bubbles}});
    m_batches.push_back(std::move(options));
    return m_batches.size() - 1;
}

std::size_t Batches::ofShape(const ui::Shape& shape)
{
    const std::pair key(shape.finish == ui::Shape::Shadow ? Primitive::Cylinder : shape.primitive, shape.finish);
    if (const auto known = m_ofShapes.find(key); known != m_ofShapes.end())
        return known->second;
    ui::Mesh mesh = ui::meshOf(key.first);
    // A primitive from a newer version has no mesh.
    if (mesh.vertices.empty())
        mesh = ui::meshOf(Primitive::Box);
    const auto addWith = [&](const char* shader, Pass pass, std::array<int, 4> style) {
        return m_ofShapes[key] = add(mesh, cellsPerUnit, shader, pass,
                                     {{"style", style}, {"isOverlay", shape.finish == ui::Shape::Lamp}});
    };
    switch (shape.finish) {
    case ui::Shape::Solid: return addWith(ui::solidShader, Pass::Opaque, {0, 0, 0, 0});
    case ui::Shape::Lamp: return addWith(ui::solidShader, Pass::Opaque, {1, 0, 0, 0});
    case ui::Shape::Veil: return addWith(ui::clearShader, Pass::Clear, {1, 0, 0, 0});
    case ui::Shape::Puff: return addWith(ui::clearShader, Pass::Clear, {0, 1, 0, 0});
    case ui::Shape::Shadow: break;
    }
    return addWith(ui::clearShader, Pass::Shadows, {0, 0, 1, 0});
}

std::size_t Batches::ofBubbles()
{
    if (!m_ofBubbles)
        m_ofBubbles = add(ui::hexagonSphere(), cellsPerUnit, ui::bubbleShader, Pass::Bubbles, Json::object());
    return *m_ofBubbles;
}

std::size_t Batches::ofSky()
{
    if (!m_ofSky)
        m_ofSky = add(ui::meshOf(Primitive::Box), cellsPerUnit, ui::skyShader, Pass::Backdrop,
                      {{"style", {0, 0, 0, 0}}, {"surroundsEye", true}});
    return *m_ofSky;
}

std::size_t Batches::addGround(const Terrain& terrain, const ui::TerrainPatch& patch)
{
    return add(ui::terrainMesh(terrain, patch), cellsPerMetre, ui::groundShader, Pass::Opaque,
               {{"style", {0, 0, 0, patch.gridSpacing(terrain)}},
                {"styleColour", m_palette.indexOf(ui::Theme::dark().grid, ui::Theme::light().grid)}});
}

} // namespace walkerscope::replay
