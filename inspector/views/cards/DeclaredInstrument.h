#pragma once

#include "inspector/views/cards/InstrumentDrawing.h"
#include "inspector/views/cards/RowReading.h"

namespace walkerscope::ui {

/// An instrument that a game has declared as a `[[card]]`.
class DeclaredInstrument : public InstrumentDrawing {
public:
    DeclaredInstrument(const Session& session, CardDeclaration declared);

    Content content() const override;

private:
    QStringList summary() const override;
    QStringList foldedSummary() const override;
    QStringList summaryOfOtherRun() const override;
    int contentHeight() const override;
    bool shows(const analysis::Finding& finding) const override;
    void drawBody(Canvas& canvas, QRectF area) override;

    std::vector<RowReading> readings() const;

    CardDeclaration m_declared;
};

} // namespace walkerscope::ui
