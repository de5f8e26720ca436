#pragma once

#include "inspector/views/cards/NearbyEvents.h"

namespace walkerscope::ui {

/// A hit on a walker's shield, a beam that was tested against it, or both. Places are in the walker's frame.
struct ShieldHit {
    /// The line of a beam or a shot.
    struct Ray {
        Vec3 origin;
        Vec3 direction; ///< Of length 1.
        float length;   ///< The metres to the hit, or to the end of the range.
    };

    Tick tick = 0;
    std::int64_t number = 0;     ///< Counts the walker's hits from 1; 0 for a beam that did no damage.
    std::optional<Event> hit{};  ///< The `shield.hit`.
    std::optional<Event> beam{}; ///< The `beam.tested`, or the `beam.stopped` of a beam that was not tested.
    QString source = "Hit";      ///< Such as "Beam" or "Charge".
    std::optional<Vec3> point{}; ///< Where it struck; none if it missed, or if that was not recorded.
    std::optional<Ray> ray{};

    bool isBypass() const;
    QColor colour(const Theme& theme) const;
    Highlight highlight(const InstrumentData& data) const;
    /// Returns what became of the beam in a few words, and the reason.
    std::pair<QString, QString> beamOutcome(const InstrumentData& data) const;
};

/// Returns why some of a `shield.hit`'s damage got through.
QString whyDamagePassed(const Event& hit);
/// Formats one of an event's numbers; "?" if it is not there.
QString figureOf(const Event& event, std::string_view name, int decimals = 1);

/// The hits and beams that are nearest to the playhead.
class ShieldHits {
public:
    ShieldHits();

    /// Returns at most `count` of them, in order. Most lie before the playhead.
    const std::vector<ShieldHit>& read(const InstrumentData& data, std::size_t count);
    void forget();

private:
    NearbyEvents m_hits;
    NearbyEvents m_beams;
    std::vector<ShieldHit> m_shown;
    std::size_t m_count = 0;
    TickRange m_holds; ///< The playheads for which m_shown is right.
};

/// Returns the focused finding's beam, or else the last of the hits up to the playhead; null if there is none.
const ShieldHit* currentHit(std::span<const ShieldHit> hits, const InstrumentData& data);

} // namespace walkerscope::ui
