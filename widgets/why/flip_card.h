// "What would change it": the values that flip a decision, each to be tried.
#pragma once

#include "core/debug/why/flips.h"

#include <QFrame>

class QComboBox;
class QLabel;
class QPushButton;

namespace nerve::ui {

class Playhead;
class ValueSlider;

class FlipCard : public QFrame {
    Q_OBJECT
public:
    explicit FlipCard(Playhead& playhead);

    // Looks for them on the worker's thread, a lever at a time. Null ends that.
    void search(std::shared_ptr<const debug::Explanation> explanation);
    bool isSearching() const { return m_explanation && m_tried < levers(); }
    const std::vector<debug::Flip>& flips() const { return m_flips; }

private:
    std::size_t levers() const { return std::min(m_explanation->levers.size(), debug::mostLeversTried); }
    void tryNext();
    void present();
    void showCurrent();

    Playhead& m_playhead;
    std::shared_ptr<const debug::Explanation> m_explanation;
    std::size_t m_tried = 0;
    std::vector<debug::Flip> m_found;
    std::vector<debug::Flip> m_flips; // that show
    debug::Alteration m_wanted;       // the lever that the user chose or moved
    QTimer* m_pause;
    QLabel* m_heading;
    QComboBox* m_choice;
    QLabel* m_outcome;
    ValueSlider* m_slider;
    QPushButton* m_try;
};

} // namespace nerve::ui
