find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Network Svg)

nerve_test_program(nerve-widget-tests USES nerve_widgets Qt6::Network Qt6::Svg PRECOMPILE <QApplication> <QGraphicsView> <QMainWindow>
                   <QTextEdit> <QTreeWidget> <QUndoStack> ENVIRONMENT QT_QPA_PLATFORM=offscreen)
# Some tests run the programs themselves.
add_dependencies(nerve-widget-tests nerve-editor)
if(TARGET nerve)
    add_dependencies(nerve-widget-tests nerve nerve-sample-game)
endif()
