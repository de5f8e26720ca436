#pragma once

#include "inspector/views/cards/Canvas.h"
#include "inspector/views/cards/InstrumentData.h"

namespace walkerscope::ui {

/// The stages of a walker's collapse on each machine, from the stagger to the explosion.
class CollapseSequence {
public:
    explicit CollapseSequence(const InstrumentData& data);

    void draw(Canvas& canvas, QRectF area, const InstrumentData& data) const;

private:
    enum class Stage { Absent, Intact, Stagger, Fall, Down, Exploded };
    struct Band {
        TickRange ticks;
        Stage stage;
        QStringList wordings;
    };

    std::vector<Band> readBands(const InstrumentData& data, MachineId machine) const;
    static QColor colourOf(Stage stage, const Theme& theme);

    TickRange m_ticks; ///< From the first machine's start; empty if the walker never collapses.
    std::map<MachineId, std::vector<Band>> m_bands;
};

} // namespace walkerscope::ui
