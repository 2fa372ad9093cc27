common-items =
    { $n } { $n ->
        [one] элемент
        [few] элемента
       *[other] элементов
    }
common-compactions =
    { $n } { $n ->
        [one] сжатие
        [few] сжатия
       *[other] сжатий
    }
common-request = Запрос { $n }
common-compaction = Сжатие { $n }
common-line = строка { $n }
common-session = Сессия
common-branch = ветка Git { $name }
common-you = Вы
common-the-agent = Агент
common-agent = Агент
common-and = { $first } и { $last }
common-and-more = { $named } и ещё { $n }
common-more = … и ещё { $n }
common-more-after-list = и ещё { $n }
common-close = Закрыть
common-copied = Скопировано.
common-saved-as = Сохранено в { $path }
common-secrets-hidden =
    { $n } { $n ->
        [one] секрет заменён
        [few] секрета заменены
       *[other] секретов заменены
    } на { $mark }.
common-undated = Без даты
common-today = Сегодня
common-yesterday = Вчера
common-last-week = Последние 7 дней
common-minutes = { $m } мин
common-hours = { $h } ч { $m } мин
common-days =
    { $n } { $n ->
        [one] день
        [few] дня
       *[other] дней
    }
common-seconds = { $n } с
common-show = Показать
common-folder-path = Полный путь к папке
common-browse = Выбрать…
common-save = Сохранить
common-show-more = Показать ещё (показано { $share })
common-unreadable = Не удалось прочитать
common-reading = Чтение…
common-requests =
    { $n } { $n ->
        [one] запрос
        [few] запроса
       *[other] запросов
    }
common-tokens =
    { $size } { $n ->
        [one] токен
        [few] токена
       *[other] токенов
    }
common-cancel = Отмена
common-total = Всего
common-copy = Копировать
common-undo = Отменить
common-save-as = Сохранить как…
common-n-of-all = { $n } из { $all }
common-copied-paste = Скопировано. Теперь вставьте это в чат с агентом.
common-show-in-conversation = Показать в переписке
common-filter = Фильтр
common-view = Вид
common-no-match = Под фильтр ничего не подходит
common-number = { $n }
common-messages =
    { $n } { $n ->
        [one] сообщение
        [few] сообщения
       *[other] сообщений
    }
common-previous = Назад
common-next = Далее
common-when = Когда
common-sessions =
    { $n } { $n ->
        [one] сессия
        [few] сессии
       *[other] сессий
    }
common-all-projects = Все проекты
common-this-project = Этот проект
common-settings = Настройки
common-help = Справка
common-make-change = Внести изменение
common-remove = Убрать
common-done-with-copy = Готово. Прежняя версия файла сохранена в { $path }.
common-done = Готово.
common-no-change = Ничего менять не нужно.
common-unpin = Открепить
common-pin = Закрепить и напоминать агенту
common-pinned = закреплено
common-pin-tip = Если защита включена, закреплённая фраза возвращается агенту после каждого сжатия в этом проекте.
common-untitled = Сессия без названия
common-unknown-folder = Неизвестная папка
common-reading-sessions = Чтение сессий: { $done } из { $all }
common-looking-for-sessions = Поиск сессий…
common-change-in = Вот что изменится в настройках агента, в файле
common-dollars = ${ $whole },{ $cents }

language-english = английский
language-russian = русский
language-ukrainian = украинский
language-cyrillic = русский или украинский
language-japanese = японский
language-chinese = китайский
language-korean = корейский
language-other = другой язык

primer-token = Токен
primer-token-meaning = Часть слова. Страница текста — это около 500 токенов. Все размеры здесь указаны в токенах.
primer-context = Контекст
primer-context-meaning = Всё, что агент видит одновременно: ваши сообщения, его ответы и прочитанные файлы. Число токенов, которое туда помещается, ограничено.
primer-compaction-meaning = Когда контекст заполнен, агент заменяет переписку короткой сводкой. Всё, что в сводку не попало, он забывает.
primer-request = Запрос
primer-request-meaning = Одно обращение к модели ИИ. Агент делает запрос на каждом шаге и каждый раз отправляет весь контекст.
primer-session-meaning = Один разговор с агентом. Агент хранит его в файле сессии.
primer-subagent-meaning = Помощник, которому агент поручает часть работы.
primer-loss = Потеря
primer-loss-meaning = Что-то важное, чего нет в сводке, например правило. Неважное потерей не считается.
primer-note = Памятка
primer-note-meaning = Текст, который напоминает агенту забытое. Его нужно вставить в чат с агентом.
primer-memory-meaning = Файл с инструкциями (например, CLAUDE.md), который агент читает сам.
primer-skill = Навык
primer-skill-meaning = Инструкция для одной задачи. Агент загружает её, когда она нужна.
primer-pin = Закрепить
primer-pin-meaning = Отметить свою фразу. Если защита включена, агенту напомнят её после каждого сжатия.

keys-back = Назад и вперёд
keys-tab = Выбрать вкладку
keys-compaction = Предыдущее и следующее сжатие
keys-missing = Следующая и предыдущая забытая фраза
keys-loss = Следующая потеря
keys-request = Предыдущий и следующий запрос; с Shift — сразу на десять
keys-ends = Первый и последний запрос
keys-zoom = Приблизить график, отдалить или показать всю сессию
keys-list = Перемещаться по списку
keys-filter = Отфильтровать элементы или найти в переписке
keys-shape = Переключиться между картой и таблицей
keys-escape = Закрыть, снять выделение или отдалить
keys-help = Показать эту подсказку
keys-title = Горячие клавиши

size-thousands = { $n } тыс.
size-millions = { $n } млн
