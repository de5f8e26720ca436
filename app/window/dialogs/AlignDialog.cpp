#include "app/window/dialogs/AlignDialog.h"

#include "recordings/store/Queries.h"

#include <QComboBox>
#include <QDoubleSpinBox>

namespace walkerscope::ui {

AlignDialog::AlignDialog(const Session& session, Comparisons& comparisons, QWidget* parent)
    : FormDialog("alignDialog", "Align the two runs", "Align", parent), m_session(session), m_comparisons(comparisons),
      m_on(new QComboBox), m_seconds(new QDoubleSpinBox)
{
    const Recording& other = *session.otherRun().recording;
    for (const Bookmark& own : session.view().bookmarks) {
        const auto same = std::ranges::find(comparisons.otherBookmarks(), own.note, &Bookmark::note);
        if (same != comparisons.otherBookmarks().end())
            m_on->addItem(qformat("the bookmark “{}”", own.note), static_cast<qlonglong>(same->tick - own.tick));
    }
    const std::vector<std::string> others = recordedEventKinds(other);
    for (const std::string& kind : recordedEventKinds(session.recording())) {
        if (std::ranges::binary_search(others, kind))
            m_on->addItem(qs("the first " + kind), qs(kind));
    }
    m_on->addItem("their starts", static_cast<qlonglong>(other.ticks().first - session.recording().ticks().first));
    m_on->addItem("a manual offset");
    m_on->setObjectName("alignOn");
    m_on->setMaxVisibleItems(24);
    m_seconds->setObjectName("alignSeconds");
    m_seconds->setDecimals(3);
    m_seconds->setRange(-1e9, 1e9);
    m_seconds->setSingleStep(1.0 / session.header().tickRate);
    m_seconds->setSuffix(" s");
    m_seconds->setValue(static_cast<double>(session.otherRun().shift) / session.header().tickRate);
    connect(m_seconds, &QDoubleSpinBox::valueChanged, this, [this] { m_on->setCurrentIndex(m_on->count() - 1); });
    form().addRow("Align on", m_on);
    form().addRow("The other run is later by", m_seconds);
}

void AlignDialog::submit()
{
    const QVariant choice = m_on->currentData();
    const Tick shift =
        choice.isValid() ? choice.toLongLong() : std::llround(m_seconds->value() * m_session.header().tickRate);
    const std::string kind = choice.typeId() == QMetaType::QString ? choice.toString().toStdString() : "";
    m_comparisons.align([shift, kind](const Recording& own, const Recording& other) {
        return kind.empty() ? shift : analysis::shiftToAlign(own, other, kind);
    });
}

} // namespace walkerscope::ui
