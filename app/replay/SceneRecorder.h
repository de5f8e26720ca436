#pragma once

#include "app/replay/Batches.h"
#include "app/replay/Orbit.h"

namespace walkerscope::replay {

/// Records each machine's 3D scene at each step of a replay.
class SceneRecorder {
public:
    /// If `isThinned`, what is near the selected entity is stored apart from the rest, which may then skip steps.
    SceneRecorder(const ui::Session& session, const Orbit& orbit, bool isThinned, Pack& pack);

    /// Records the scenes at the session's playhead. Without `withFar`, what is far stays as it was.
    void record(std::size_t step, bool withFar);
    /// Adds the tracks to the pack, and returns the player's description of them.
    Json finish();

private:
    /// The near or the far part of a scene.
    struct Part {
        std::map<std::size_t, Track> shapes; ///< By batch.
        Track labels{7};

        void commit(std::size_t step);
    };
    struct MachineTracks {
        MachineId machine;
        Part nearby{};
        Part distant{};
        Track captions{1}; ///< A row for each paragraph of the pane in the page.
    };
    struct Ground {
        std::size_t batch;
        Vec3 origin;
    };

    void recordMachine(MachineTracks& tracks, std::size_t step, bool withFar);
    void addSurroundings(Part& part, const ui::Scene& scene);
    const Ground& groundAround(const Terrain& terrain, Vec3 target);
    /// `colour` is an index in the palette.
    void addRow(Part& part, std::size_t batch, const ui::Shape& shape, std::int32_t colour,
                std::array<float, 4> style = {});
    void addLabel(Part& part, const ui::Label& label, const QColor& mark);

    const ui::Session& m_session;
    const Orbit& m_orbit;
    bool m_isThinned;
    Pack& m_pack;
    Palette m_palette;
    Batches m_batches{m_pack, m_palette};
    std::int32_t m_groundColour = m_palette.indexOf(ui::Theme::dark().ground, ui::Theme::light().ground);
    std::int32_t m_skyColour = m_palette.indexOf(ui::Theme::dark().sky, ui::Theme::light().sky);
    std::vector<Ground> m_grounds;
    std::vector<MachineTracks> m_machines;
    Track m_target{4}; ///< Where the camera looks, and the height of the ground there.
};

} // namespace walkerscope::replay
