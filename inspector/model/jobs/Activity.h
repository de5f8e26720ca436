#pragma once

#include <QObject>

#include <vector>

namespace walkerscope::ui {

class Worker;

/// A group of workers, which is busy while any of them is. It must outlive them.
class Activity : public QObject {
    Q_OBJECT

public:
    bool isBusy() const;
    /// Returns a busy worker that the user is waiting for, or null.
    Worker* awaited() const;

signals:
    /// Emitted when a worker becomes busy or idle.
    void changed();

private:
    friend class Worker;

    std::vector<Worker*> m_workers;
};

} // namespace walkerscope::ui
