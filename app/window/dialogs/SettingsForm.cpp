#include "app/window/dialogs/SettingsForm.h"

#include "inspector/model/text/Strings.h"
#include "inspector/views/controls/Style.h"
#include "sim/engine/Time.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QSlider>
#include <fmt/ranges.h>

namespace walkerscope::ui {

namespace {

QComboBox* choiceBox(const char* name, const QStringList& items, int chosen)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->addItems(items);
    box->setCurrentIndex(chosen);
    return box;
}

/// Creates a slider that is linked to the spin box, and covers the useful part of its range.
QSlider* sliderFor(QDoubleSpinBox* box, double least, double most)
{
    constexpr int steps = 200;
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(box->objectName() + "Slider");
    slider->setRange(0, steps);
    slider->setFocusPolicy(Qt::NoFocus);
    const auto follow = [=](double value) {
        const QSignalBlocker quiet(slider);
        slider->setValue(qRound(std::clamp((value - least) / (most - least), 0.0, 1.0) * steps));
    };
    follow(box->value());
    QObject::connect(box, &QDoubleSpinBox::valueChanged, slider, follow);
    QObject::connect(slider, &QSlider::valueChanged, box,
                     [=](int step) { box->setValue(least + (most - least) * step / steps); });
    return slider;
}

/// Returns the decimals for a tuning value's spin box, so that about three significant digits show.
int spinBoxDecimalsFor(double value)
{
    if (std::abs(value) >= 100)
        return 0;
    return std::abs(value) >= 1 ? 2 : 4;
}

} // namespace

SettingsForm::SettingsForm(const sim::Scenario& scenario)
{
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    addRules(*form, scenario);
    addClients(*form, scenario);
    addOtherKeys(*form, scenario);
    for (const auto* box : findChildren<QDoubleSpinBox*>())
        connect(box, &QDoubleSpinBox::valueChanged, this, &SettingsForm::changed);
    for (const auto* box : findChildren<QComboBox*>())
        connect(box, &QComboBox::currentIndexChanged, this, &SettingsForm::changed);
    for (const auto* box : findChildren<QCheckBox*>())
        connect(box, &QCheckBox::toggled, this, &SettingsForm::changed);
}

void SettingsForm::addRules(QFormLayout& form, const sim::Scenario& scenario)
{
    const std::vector<sim::Pitfall> pitfalls = scenario.pitfalls();
    const bool published = std::ranges::all_of(pitfalls, [](const sim::Pitfall& at) { return at.on || !at.published; });
    QComboBox* rules = choiceBox("rules", {"published", "hardened"}, published ? 0 : 1);
    form.addRow("Rules", rules);
    track("rules", [rules] { return rules->currentText().toStdString(); });

    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(2);
    std::vector<QCheckBox*> boxes;
    std::array<int, 2> rows{};
    for (const auto& [name, on, isWeakSpot] : pitfalls) {
        QCheckBox* box = boxes.emplace_back(new QCheckBox(qs(name)));
        box->setObjectName(qs(name));
        box->setChecked(on);
        box->setEnabled(!isWeakSpot || !published);
        const int column = isWeakSpot ? 0 : 1;
        grid->addWidget(box, rows[column]++, column);
        // The published rules have all their weak spots.
        if (isWeakSpot)
            connect(rules, &QComboBox::currentIndexChanged, box, [box](int hardened) {
                box->setChecked(hardened == 0);
                box->setEnabled(hardened == 1);
            });
    }
    grid->addWidget(
        wrappedLabel("Known mistakes, each switched on by its box. The published rules have all in the left column."),
        std::ranges::max(rows), 0, 1, 2);
    form.addRow("Pitfalls", grid);
    track("pitfalls", [boxes] {
        std::vector<std::string> names;
        for (const QCheckBox* box : boxes) {
            if (box->isChecked() && box->isEnabled())
                names.push_back('"' + box->text().toStdString() + '"');
        }
        return fmt::format("[{}]", fmt::join(names, ", "));
    });

    QComboBox* order = choiceBox("callbackOrder", {sim::callbackOrderNames.begin(), sim::callbackOrderNames.end()},
                                 static_cast<int>(scenario.callbackOrder));
    form.addRow("Callbacks", order);
    track("network.callback_order", [order] { return order->currentText().toStdString(); });
}

void SettingsForm::addClients(QFormLayout& form, const sim::Scenario& scenario)
{
    struct Column {
        const char* key;
        const char* heading;
        double most;
        int decimals;
        double step;
        double sliderEnd;
    };
    constexpr std::array columns{
        Column{"latency_ms", "Latency, ms", 5000, 0, 20, 400}, Column{"jitter_ms", "Jitter, ms", 5000, 0, 5, 200},
        Column{"loss", "Loss, 0 to 1", 1, 2, 0.05, 1}, Column{"join", "Joins at, s", sim::limits::seconds, 2, 0.5, 0}};
    if (scenario.clients.empty())
        return;
    auto* table = new QWidget;
    auto* grid = new QGridLayout(table);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(3);
    for (int column = 0; column < std::ssize(columns); ++column)
        grid->addWidget(plainLabel(columns[column].heading, "muted"), 0, column + 1);
    int row = 1;
    for (const sim::ClientSetup& client : scenario.clients) {
        grid->addWidget(plainLabel(fontMetrics().elidedText(qs(client.name), Qt::ElideMiddle, 90)), row, 0);
        const std::array<double, columns.size()> values{client.link.latencyMs, client.link.jitterMs, client.link.loss,
                                                        static_cast<double>(client.join) / sim::tickRate};
        for (int column = 0; column < std::ssize(columns); ++column) {
            const std::string key = fmt::format("client.{}.{}", client.name, columns[column].key);
            auto* box = new QDoubleSpinBox;
            box->setObjectName(qs(key));
            box->setAccessibleName(qs(key));
            box->setDecimals(columns[column].decimals);
            box->setRange(0, std::max(columns[column].most, values[column]));
            box->setSingleStep(columns[column].step);
            box->setValue(values[column]);
            grid->addWidget(box, row, column + 1);
            const double end = columns[column].sliderEnd;
            grid->addWidget(
                sliderFor(box, 0,
                          end > 0 ? end : std::max(1.0, static_cast<double>(scenario.lastTick) / sim::tickRate)),
                row + 1, column + 1);
            track(key, [box] { return fmt::format("{:g}", box->value()); });
        }
        row += 2;
    }
    auto* scroll = new QScrollArea;
    scroll->setWidget(table);
    scroll->setWidgetResizable(true);
    scroll->setFixedHeight(std::min(table->sizeHint().height(), 170));
    scroll->setMinimumWidth(table->sizeHint().width() + 12);
    form.addRow("Clients", scroll);
}

void SettingsForm::addOtherKeys(QFormLayout& form, const sim::Scenario& scenario)
{
    m_otherKeys = new QPlainTextEdit;
    m_otherKeys->setObjectName("otherKeys");
    m_otherKeys->setPlaceholderText("One KEY=VALUE to a line, like seed=7");
    m_otherKeys->setTabChangesFocus(true);
    m_otherKeys->setFixedHeight(64);
    QComboBox* tuning = choiceBox("tuning", {"Choose a number to change…"}, 0);
    tuning->setMaxVisibleItems(24);
    for (const TuningValue& value : scenario.tuning()) {
        const std::string numbers = fmt::format("{}", fmt::join(value.numbers, ", "));
        tuning->addItem(qformat("{}: {} {}", value.key, numbers, value.unit),
                        qformat("tuning.{}={}", value.key, value.numbers.size() > 1 ? '[' + numbers + ']' : numbers));
    }
    connect(tuning, &QComboBox::activated, this, [this, tuning, &form, values = scenario.tuning()](int chosen) {
        tuning->setCurrentIndex(0);
        if (chosen > 0 && values[chosen - 1].numbers.size() == 1) {
            addSlider(form, values[chosen - 1]);
        } else if (chosen > 0) {
            m_otherKeys->appendPlainText(tuning->itemData(chosen).toString());
            m_otherKeys->moveCursor(QTextCursor::End);
            m_otherKeys->setFocus();
        }
    });
    form.addRow("Tuning", tuning);
    form.addRow("Other keys", m_otherKeys);
}

void SettingsForm::addSlider(QFormLayout& form, const TuningValue& value)
{
    const std::string key = "tuning." + value.key;
    if (std::ranges::count(m_keys, key, &Key::name) > 0)
        return;
    const double usual = value.numbers.front();
    auto* box = new QDoubleSpinBox;
    box->setObjectName(qs(key));
    box->setDecimals(spinBoxDecimalsFor(usual));
    box->setRange(-1e9, 1e9);
    box->setSingleStep(std::abs(usual) >= 2 ? 1 : 0.05);
    box->setSuffix(qs(' ' + value.unit));
    box->setValue(usual);
    auto* row = new QHBoxLayout;
    row->addWidget(sliderFor(box, std::min(0.0, 2 * usual), usual == 0 ? 1 : std::max(0.0, 2 * usual)), 1);
    row->addWidget(box);
    form.insertRow(form.rowCount() - 1, plainLabel(qs(value.key)), row);
    track(key, [box] { return fmt::format("{:g}", box->value()); });
    connect(box, &QDoubleSpinBox::valueChanged, this, &SettingsForm::changed);
    box->setFocus();
    box->selectAll();
}

std::vector<std::string> SettingsForm::overrides() const
{
    std::vector<std::string> overrides;
    for (const Key& key : m_keys) {
        if (key.read() != key.original)
            overrides.push_back(key.name + '=' + key.read());
    }
    for (const QString& line : m_otherKeys->toPlainText().split('\n')) {
        if (!line.trimmed().isEmpty())
            overrides.push_back(line.trimmed().toStdString());
    }
    return overrides;
}

} // namespace walkerscope::ui
