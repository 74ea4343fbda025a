find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)

nerve_test_program(nerve-widget-tests USES nerve_widgets Qt6::Svg PRECOMPILE <QApplication> <QGraphicsView> <QMainWindow>
                   <QTextEdit> <QTreeWidget> <QUndoStack> ENVIRONMENT QT_QPA_PLATFORM=offscreen)
# One test compares the editor with the command line.
if(TARGET nerve)
    add_dependencies(nerve-widget-tests nerve)
endif()
