#include "app/window/proof/VerifyPanel.h"

#include "inspector/analysis/text/NumberText.h"
#include "inspector/views/controls/Style.h"

#include <QProgressBar>
#include <QVBoxLayout>
#include <fmt/ranges.h>

namespace walkerscope::ui {

namespace {

QLabel* paragraph(const char* name, const char* role)
{
    QLabel* label = wrappedLabel({}, role);
    label->setObjectName(name);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long word, such as a path, must not make the panel wider than its dock.
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->setWordWrap(true);
    return label;
}

/// Only a fix is good news. A bug that is confirmed gets the colour of a warning.
const char* roleOf(const Verification& result)
{
    if (!result.passed || !result.losses.empty())
        return "failed";
    const bool isFix = result.method == Verification::Method::Fixed || result.method == Verification::Method::Against;
    return isFix ? "passed" : "confirmed";
}

void showParagraph(QLabel& label, const QString& text)
{
    // Laying out more text would block the window. A bundle's report has all of it.
    constexpr qsizetype mostCharacters = 20'000;
    label.setText(text.size() > mostCharacters ? text.left(mostCharacters) + "…" : text);
    label.setVisible(!text.isEmpty());
}

} // namespace

VerifyPanel::VerifyPanel(Session& session, VerifyModel& model)
    : m_session(session), m_model(model), m_title(paragraph("reportTitle", "title")),
      m_note(paragraph("reportNote", "")), m_question(paragraph("verifyQuestion", "muted")),
      m_verdict(paragraph("verifyVerdict", "")), m_reasons(paragraph("verifyReasons", "muted")),
      m_progress(new QProgressBar),
      m_verify(button("Verify", "verifyButton", [&session] { emit session.commandWanted("verify"); })),
      m_tryFix(button("Try a fix…", "verifyFixButton", [&session] { emit session.commandWanted("tryFix"); })),
      m_cancel(button("Cancel", "cancelVerify", [&model] { model.worker().cancel(); }))
{
    setAccessibleName("Bug report");
    m_verify->setToolTip("Run it again, and confirm that the bug happens again");
    m_progress->setTextVisible(false);
    m_progress->setAccessibleName("Progress of the verification");
    auto* buttons = new QHBoxLayout;
    for (QPushButton* each : {m_verify, m_tryFix, m_cancel})
        buttons->addWidget(each);
    buttons->addStretch();
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(12, 4, 8, 8);
    column->addWidget(m_title);
    column->addWidget(m_note);
    column->addLayout(buttons);
    for (QWidget* part : std::initializer_list<QWidget*>{m_verdict, m_progress, m_reasons, m_question})
        column->addWidget(part);
    column->addStretch();
    setWidget(page);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    m_clock.setInterval(100);
    connect(&m_clock, &QTimer::timeout, this, [this] { m_progress->setValue(qRound(100 * m_model.worker().share())); });
    connect(&model, &VerifyModel::changed, this, &VerifyPanel::showVerdict);
    session.onChange(Session::NewRecording | Session::Findings, this, [this] {
        showReport();
        showVerdict();
    });
    showReport();
    showVerdict();
}

void VerifyPanel::showReport()
{
    const auto& bundle = m_session.source().bundle;
    showParagraph(*m_title, bundle ? qs(bundle->title) : QString());
    showParagraph(*m_note, bundle ? qs(bundle->note) : QString());
}

void VerifyPanel::showVerdict()
{
    const bool isRunning = m_model.worker().isBusy();
    const auto& result = m_model.result();
    const auto show = [this](const QString& verdict, const char* role, const QString& reasons) {
        showParagraph(*m_verdict, verdict);
        setRole(*m_verdict, role);
        showParagraph(*m_reasons, reasons);
    };
    if (isRunning) {
        show("Verifying…", "title", {});
    } else if (result) {
        // The panel is small, so what proves a fix comes first.
        const QString coverage = qs(coverageOf(*result));
        show(conclusionOf(*result), roleOf(*result),
             (coverage + qs(reasonsFor(*result)).remove(coverage) + qformat("{}", fmt::join(result->losses, "\n")))
                 .trimmed());
    } else if (!m_model.failure().isEmpty()) {
        show("It could not be verified.", "failed", m_model.failure());
    } else {
        const auto count = std::ssize(m_session.verdict().findings);
        show(m_model.question().isEmpty() ? "Not verified yet." : "Cancelled.", "title",
             qformat("It has {}. Verify runs it again to confirm them.", analysis::counted(count, "finding")));
    }
    showParagraph(*m_question, m_model.question());
    m_progress->setVisible(isRunning);
    m_cancel->setVisible(isRunning);
    m_verify->setVisible(!isRunning);
    m_tryFix->setVisible(!isRunning);
    if (isRunning) {
        m_progress->setValue(0);
        m_clock.start();
    } else {
        m_clock.stop();
    }
    // A long note must not push the verdict out of view.
    if (!m_model.question().isEmpty())
        QTimer::singleShot(0, this, [this] { ensureWidgetVisible(m_verdict, 0, 50); });
}

} // namespace walkerscope::ui
