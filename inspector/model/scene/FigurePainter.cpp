#include "inspector/model/scene/FigurePainter.h"

#include "inspector/analysis/text/NumberText.h"

namespace walkerscope::ui {

Stance stanceOf(const Entity& entity, const Terrain& terrain)
{
    const State& state = entity.state;
    const auto position = state.get(fields::body::position);
    Stance stance{{position.value_or(Vec3())}, position && position->length() < sceneRadius};
    if (!stance.placed) {
        const float x = 16 * static_cast<float>((entity.id - 1) % 1024);
        const float height = state.orZero(fields::body::height);
        stance.root.position = {x, terrain.heightAt(x, 0) + (std::abs(height) < 1e4F ? height : 0), 0};
    }
    const Quat rotation =
        state.get(fields::body::rotation).value_or(Quat::about(axisY, state.orZero(fields::body::yaw))).normalised();
    if (std::isfinite(rotation.dot(rotation)))
        stance.root.rotation = rotation;
    return stance;
}

void addRange(Scene& scene, const Session& session, Vec3 centre, std::string_view key, const std::string& name,
              const QColor& colour)
{
    const auto radius = session.header().tuningNumber(key);
    if (!radius || !session.view().shows(layers::ranges))
        return;
    scene.addRing(centre, *radius, 1.5F, colour, true);
    const Vec3 ahead = (scene.projection.target() - scene.projection.eye()).horizontal().normalised();
    scene.labels.push_back(
        {scene.groundUnder(centre + ahead * *radius), qformat("{} · {} m", name, analysis::formatNumber(*radius)), -1});
}

QString withStatus(const QString& name, const QString& status)
{
    return status.isEmpty() ? name : name + " · " + status;
}

} // namespace walkerscope::ui
