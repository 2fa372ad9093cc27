session-not-understood = Сжатий не найдено, но часть этой сессии разобрать не удалось.
session-not-compacted = В этой сессии не было сжатий.
session-compaction-failed =
    Агент { $n } { $n ->
        [one] раз
        [few] раза
       *[other] раз
    } пытался сжать эту сессию, но не смог.
session-tab-context = Контекст
session-tab-compactions = Сжатия
session-tab-conversation = Переписка
session-tab-checkup = Советы
session-tab-subagents = Субагенты
session-subagent-cost = Этот субагент занял { $peak } токенов в своём контексте и добавил { $cost } токенов в контекст основной сессии.
session-deleted-tip = То, что уже прочитано, останется здесь, пока вы не закроете приложение.
session-deleted = файл удалён
session-running-tip = Эта сессия сейчас идёт, и данные здесь обновляются вслед за ней.
session-running = идёт
session-sample-tip = Эта сессия выдумана, чтобы показать, что умеет ctxscope.
session-sample = Пример
session-version = версия агента { $version }
session-not-whole = Прочитано не всё
session-warnings =
    { $n } { $n ->
        [one] предупреждение
        [few] предупреждения
       *[other] предупреждений
    }
session-fill-tip = Сколько токенов в контексте и сколько в него помещается.
session-of-unknown = токенов
session-of-then-compacted = из { $window } токенов, затем сжатие
session-of = из { $window } токенов
session-now = Сейчас
session-at-end = В конце
session-warnings-title = Предупреждения при чтении этого файла
session-rest-was-read = Всё остальное в файле прочитано.
session-line = Строка { $n }
session-holds-and-compacts = В контексте { $size } токенов, а агент сжимает его, когда набирается около { $line } токенов
session-fullness = Контекст заполнен на { $share }%
session-was-compacted = Сессия сжата.
session-see-what-now = Откройте в ctxscope «Что дальше?», чтобы сравнить варианты.
session-length = { $time } с паузами

limits-title = Размер контекста для { $model }
limits-about = Эти два числа ctxscope определяет приблизительно. Их можно исправить для всех сессий с этой моделью. На работу агента это не влияет.
limits-window = Сколько токенов вмещает контекст
limits-line = Порог сжатия, в токенах
limits-invalid = Введите целые числа не меньше 1000. Второе не должно быть больше первого.
limits-reset = Сбросить

knows-held =
    Да. Это есть в контексте, в { $n } { $n ->
        [one] месте
        [few] местах
       *[other] местах
    }.
knows-reworded = Скорее всего. В контексте есть похожее, но другими словами.
knows-denied = Это есть в контексте, но только после «нет» или «не».
knows-contradicted = Не помнит. В контексте есть похожие слова, но с другим смыслом.
knows-name-only = Осталось только название файла. Его содержимое пропало из контекста { $when }.
knows-left = Нет. Это пропало из контекста { $when }.
knows-maybe-encrypted = Неизвестно. Это пропало из контекста { $when }, но могло остаться в зашифрованной сводке.
knows-maybe-translated = Неизвестно. Эти слова пропали из контекста { $when }, а сводка написана на другом языке.
knows-later = Пока нет. Это появится в сессии позже.
knows-never = Нет. В этой сессии такого не было.
knows-at-compaction = при сжатии { $n }
knows-at-clearing = в тот момент, когда агент убрал старый вывод
knows-at-rewind = при вашем возврате к более раннему сообщению
knows-at-model-switch = при смене модели
knows-at-unknown = по неизвестной причине
knows-now = Сейчас
knows-before = До сжатия { $n }
knows-field = Помнит ли агент…?
knows-in-context = в контексте
knows-tip = Введите несколько слов, чтобы узнать, помнит ли их агент.

timeline-title = График
timeline-messages-tip = Каждая чёрточка под графиком — одно ваше сообщение.
timeline-messages = когда вы писали
timeline-by-request = По запросам
timeline-by-time-tip = Паузы дольше 20 минут сокращены.
timeline-by-time = По времени
timeline-zoom-out = Отдалить
timeline-zoom-in = Приблизить
timeline-zoom-in-tip = Приблизить. Это можно сделать и колёсиком мыши.
timeline-limit = порог сжатия ≈ { $size }
timeline-and-more = { $label } и другое
timeline-request = запрос { $n }
timeline-slider = Запрос

subagents-about = Субагент — это помощник со своим отдельным контекстом. В этой сессии место занимают только его задача и отчёт.
subagents-no-file = Его файл сессии не найден
subagents-other = Другие сообщения агентам и от них
subagents-task = Задача
subagents-whole-session = Вся сессия
subagents-open = Открыть его сессию
subagents-in-all = Добавлено токенов
subagents-at-request = Из них осталось в запросе № { $n }

conversation-dimmed = Бледным показано то, чего не было в контексте при запросе № { $n }.
conversation-go-to-request = К запросу { $n }
conversation-everything = Всё
conversation-messages-only = Только сообщения
conversation-empty = Сообщений нет
conversation-find = Найти
conversation-find-label = Найти в переписке
conversation-result = Результат
conversation-no-thoughts = Сами размышления агент не записывает.
conversation-failed = ошибка
conversation-later = появилось после запроса { $n }
conversation-left = уже не в контексте
conversation-unlisted = ещё { $n } в файлах и выводе

turn-edited = Изменено: { $files }.
turn-ran = Запущены команды: { $commands }.
turn-reply = Последний ответ: «{ $reply }»
turn-ran-these = Запущены команды:
turn-next = Затем вы сказали: «{ $text }»
turn-said-later = (Сказано позже: «{ $text }»)
