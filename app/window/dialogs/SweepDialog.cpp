#include "app/window/dialogs/SweepDialog.h"

#include "app/window/dialogs/FileDialogs.h"
#include "inspector/analysis/text/NumberText.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/controls/Style.h"
#include "protocol/model/KindDescription.h"

#include <QComboBox>
#include <QCompleter>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QThread>
#include <QTimer>

namespace walkerscope::ui {

SweepDialog::SweepDialog(RunModel& model, QWidget* parent)
    : QDialog(parent), m_model(model), m_source(scenarioSourceOf(model.session, model.sources)), m_how(new QComboBox),
      m_measure(new ExpressionEdit(model.session, "sweepMeasure")),
      m_start(button("Sweep", "sweepStart", [this] { startOrCancel(); })), m_status(plainLabel({}, "muted")),
      m_chart(new SweepChart(model.session, [this](std::size_t run) {
          m_model.comparisons.openRun(m_chart->plan().scenarioOf(run), qs(m_chart->plan().labelOf(run)));
      }))
{
    setObjectName("sweepDialog");
    setWindowTitle("Sweep");
    setAttribute(Qt::WA_DeleteOnClose);
    m_axes = {makeAxisRow("sweep"), makeAxisRow("sweepSecond")};
    m_axes[1].key->lineEdit()->setPlaceholderText("Nothing");
    m_how->setObjectName("sweepHow");
    m_how->setAccessibleName("How to measure");
    m_measure->setAccessibleName("What to measure");
    m_how->addItems({analysis::Measure::kindNames.begin(), analysis::Measure::kindNames.end()});
    m_how->setCurrentIndex(analysis::Measure::Max);
    if (const auto& usual = KindDescriptions::of(model.session.recording().kindOf(model.session.entity())).measures;
        !usual.empty())
        m_measure->setText(qs(analysis::Measure::parse(usual.front()).expression));
    m_status->setObjectName("sweepStatus");
    m_status->setWordWrap(true);
    m_start->setDefault(true);
    auto* measure = new QHBoxLayout;
    measure->addWidget(m_how);
    measure->addWidget(m_measure, 1);
    auto* grid = new QGridLayout(this);
    for (const int row : {0, 1}) {
        grid->addWidget(plainLabel(row == 0 ? "Vary" : "And"), row, 0);
        grid->addWidget(m_axes[row].key, row, 1);
        grid->addWidget(m_axes[row].values, row, 2);
    }
    grid->addWidget(plainLabel("Measure"), 2, 0);
    grid->addLayout(measure, 2, 1, 1, 2);
    grid->addWidget(m_status, 3, 1);
    grid->addWidget(m_start, 3, 2, Qt::AlignRight);
    grid->addWidget(m_chart, 4, 0, 1, 3);
    grid->addLayout(makeCsvButtons(), 5, 0, 1, 3);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(4, 1);
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &SweepDialog::showProgress);
    connect(&m_worker, &Worker::changed, this, [this, clock] {
        m_start->setText(m_worker.isBusy() ? "Cancel" : "Sweep");
        if (m_worker.isBusy())
            clock->start(100);
        else
            clock->stop();
    });
    connect(&m_worker, &Worker::failed, m_status, &QLabel::setText);
    m_axes[0].key->setFocus();
}

SweepDialog::AxisRow SweepDialog::makeAxisRow(const QString& name)
{
    const AxisRow row{new QComboBox, new QLineEdit};
    row.key->setObjectName(name + "Key");
    row.key->setEditable(true);
    row.key->setInsertPolicy(QComboBox::NoInsert);
    row.key->setMaxVisibleItems(20);
    row.key->completer()->setFilterMode(Qt::MatchContains);
    row.key->completer()->setCompletionMode(QCompleter::PopupCompletion);
    row.key->lineEdit()->setPlaceholderText("A setting, like network.latency_ms");
    row.values->setObjectName(name + "Values");
    row.key->setAccessibleName("The key to vary");
    row.values->setAccessibleName("Its values");
    row.values->setPlaceholderText("12,14,16 or 0..200:50");
    for (const auto& [key, values] : {std::pair("network.latency_ms", "0..400:50"),
                                      {"network.jitter_ms", "0..100:20"},
                                      {"network.loss", "0..0.5:0.1"},
                                      {"seed", "1..20"},
                                      {"rules", "published,hardened"}})
        row.key->addItem(key, values);
    for (const TuningValue& value : m_model.session.header().tuning) {
        if (const double usual = value.numbers.size() == 1 ? value.numbers.front() : 0; usual > 0)
            row.key->addItem(qs("tuning." + value.key),
                             qformat("{:.4g}..{:.4g}:{:.4g}", usual / 2, usual * 1.5, usual / 10));
    }
    row.key->setCurrentIndex(-1);
    connect(row.key, &QComboBox::currentTextChanged, row.values, [row](const QString& key) {
        if (const int index = row.key->findText(key); index >= 0 && !row.values->isModified())
            row.values->setText(row.key->itemData(index).toString());
    });
    return row;
}

QLayout* SweepDialog::makeCsvButtons()
{
    m_copy = button("Copy as CSV", "sweepCopy", [this] { copyCsv(); });
    m_save = button("Save as CSV…", "sweepSave", [this] { saveCsv(); });
    auto* row = new QHBoxLayout;
    row->addStretch();
    for (QPushButton* each : {m_copy, m_save}) {
        each->setEnabled(false);
        row->addWidget(each);
    }
    return row;
}

void SweepDialog::copyCsv()
{
    copyToClipboard(qs(sweepCsvOf(m_chart->plan(), m_chart->runs())));
    m_status->setText(qs("Copied " + analysis::counted(std::ssize(m_chart->runs()), "run") + '.'));
}

void SweepDialog::saveCsv()
{
    chooseFileToSave(this, m_model.session.notices(), "Save the sweep as", "sweep.csv",
                     [this, text = sweepCsvOf(m_chart->plan(), m_chart->runs())](const Path& file) {
                         writeFileWhole(file, text);
                         m_status->setText(qs("Saved " + file.filename().string() + '.'));
                     });
}

void SweepDialog::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        m_copy->click();
    else
        QDialog::keyPressEvent(event);
}

void SweepDialog::showProgress()
{
    setMistaken(*m_status, false);
    m_status->setText(qformat("Running… {:.0f} %", 100 * m_worker.share()));
}

void SweepDialog::startOrCancel()
try {
    if (m_worker.isBusy()) {
        m_worker.cancel();
        m_status->setText("Cancelled.");
        return;
    }
    const Session& session = m_model.session;
    const std::string entity = session.recording().entityName(session.entity());
    const std::string machine = session.nameOf(session.machine()).toStdString();
    const std::string text = m_measure->text().toStdString();
    analysis::requireNumber(analysis::parseExpression(text, session.recording()));
    SweepPlan plan{
        .source = m_source,
        .measures = {{fmt::format("{} of {}, for {} on {}", m_how->currentText().toStdString(), text, entity, machine),
                      static_cast<analysis::Measure::Kind>(m_how->currentIndex()), text}},
        .scope = {{machine}, entity.empty() ? std::vector<std::string>() : std::vector{entity}},
        .threads = QThread::idealThreadCount()};
    // A scenario that is driven by hand would go on for an hour.
    if (constexpr Tick longRun = 10 * 60 * 60;
        loadScenario(m_source, {})->lastTick > std::max(longRun, session.recording().ticks().last))
        plan.lastTick = session.recording().ticks().last;
    for (const auto& [key, values] : m_axes) {
        if (!key->currentText().trimmed().isEmpty() || plan.axes.empty())
            plan.axes.push_back(SweepAxis::parse((key->currentText() + '=' + values->text()).toStdString()));
    }
    m_worker.start("Sweeping", [this, plan](const Progress& progress) {
        return [this, plan, runs = sweep(plan, progress)] {
            m_status->setText(qs(analysis::counted(std::ssize(runs), "run")) + ". Click a point to open its run.");
            m_chart->show(plan, runs);
            m_copy->setEnabled(true);
            m_save->setEnabled(true);
        };
    });
    showProgress();
} catch (const analysis::ExpressionError& error) {
    m_status->setText(qs(error.what()));
    setMistaken(*m_status, true);
    m_measure->pointAt(error);
} catch (const Error& error) {
    m_status->setText(qs(error.what()));
    setMistaken(*m_status, true);
}

} // namespace walkerscope::ui
