start-tagline = Узнайте, что ваш агент помнит и что забывает при сжатии длинной переписки.
start-open-folder = Открыть папку проекта…
start-open-file = Открыть файл сессии…
start-sample = Посмотреть пример
start-drop = или перетащите папку сюда
start-search = Поиск
start-none = Сессии не найдены
start-looked-in = ctxscope искал здесь:
start-none-hint = Если ваш агент хранит сессии в другой папке, откройте её. Или осмотритесь в вымышленной сессии.
start-projects = Проекты
start-filter = Фильтр проектов
start-running = Сейчас в работе
start-fill = занято { $share }
start-compactions = На какие сжатия стоит взглянуть
start-compactions-about = Здесь показаны сжатия, после которых агент что-то забыл или ошибся, и те, что ещё не проверены с помощью ИИ.
start-protection = Защитите агента от забывчивости
start-protection-about = ctxscope может после каждого сжатия напоминать агенту ваши указания и незаконченные задачи. Для этого нужно изменить настройки агента; сначала вы увидите, что изменится.
start-protect = Включить для { $agent }…
start-protect-title = Включить защиту для { $agent }
start-protected = Защита включена для { $agents }.

project-sessions = Сессии
project-peak = до { $size } токенов
project-no-sessions = В этой папке не начато ни одной сессии
project-no-folder = Папка проекта не найдена
project-locate = Указать папку…
project-locate-title = Где теперь этот проект?
project-locate-about = Его сессии шли в папке { $path }, но на этом компьютере её нет. Файлы памяти будут взяты из папки, которую вы укажете.
project-no-requests = нет ответов
project-switch = Перейти к другому проекту
project-filter = Фильтр сессий
project-sort = Порядок сессий
project-sort-newest = По дате
project-sort-largest = По размеру
project-sort-compacted = Больше сжатий
project-sort-title = По названию
project-folder-missing = Папка проекта не найдена.
project-polling-tip = Ваша система не сообщает об изменениях в этой папке. Так бывает на сетевом диске или в WSL.
project-polling = Файлы проверяются раз в 2 секунды
project-unreadable =
    Не удалось прочитать { $n } { $n ->
        [one] файл
        [few] файла
       *[other] файлов
    }
project-at-start = { $size } токенов
project-expiring = скоро будет удалено: { $n }
project-deleted-in =
    агент удалит её через { $n } { $n ->
        [one] день
        [few] дня
       *[other] дней
    }

backup-make = Сохранить копию
backup-make-tip = Некоторые агенты удаляют старые сессии. Резервная копия останется, и её можно будет открыть как обычную сессию.
backup-about = Некоторые агенты удаляют старые сессии. Резервная копия останется, и её можно будет открыть как обычную сессию.
backup-expiring = Сохранить копии тех, что удалятся в течение недели
backup-compacted = Сохранить копии сессий со сжатиями
backup-behind-tip = Резервная копия обновляется вслед за сессией в течение двух минут. Если этого не произошло, обновите её здесь, чтобы узнать причину.
backup-behind = Копия отстаёт
backup-only = Осталась только копия
backup-made = Есть копия
backup-title = Резервная копия этой сессии
backup-earlier = Агент переписывал файл этой сессии, поэтому есть и резервные копии прежних версий:
backup-delete-warning = Если вы удалите резервную копию, а агент уже удалил свой файл, сессия пропадёт навсегда.
backup-updated = Резервная копия цела и не отстаёт от сессии.
backup-update = Обновить копию
backup-delete = Удалить копию

overview-title = Обзор проекта
overview-totals-tip = Если одна сессия продолжает другую, их общая часть считается один раз.
overview-trends = Динамика
overview-compare = Сравнить
overview-difference = Разница
overview-date = Дата
overview-cost = Стоимость
overview-startup = Токенов в начале
overview-peak = Максимум токенов
overview-continues = продолжение сессии «{ $title }»
overview-with-loss = сжатие с потерями
overview-month = Последний месяц
overview-all-time = Всё время
overview-working-time = Время работы
overview-files = Файлы, которые занимают больше всего места в контексте
overview-commands = Команды, которые занимают больше всего места в контексте
overview-none = Пока таких нет.
overview-latest = По сессиям: последняя { $latest }, максимум { $most }
overview-startup-grew = Объём того, что загружается в начале сессии, вырос с { $first } до { $latest } токенов, и вы платите за него в каждом запросе. Посмотрите файлы памяти.
overview-lossy = Сжатий с потерями: { $n } из { $all }. Откройте «Правила» и добавьте важные правила в файл памяти.
overview-startup-heavy = Уже в начале сессии в контексте { $size } токенов. Выключите в настройках агента сервисы и навыки, которые этому проекту не нужны.
overview-heaviest =
    Сжатие понадобилось в { $n } из { $all } { $all ->
        [one] сессии
        [few] сессий
       *[other] сессий
    }. На первом месте по объёму — { $name }: всего { $size } токенов.
overview-compacted =
    Сжатие понадобилось в { $n } из { $all } { $all ->
        [one] сессии
        [few] сессий
       *[other] сессий
    }. О потерях ничего не известно.
overview-calm = Сжатие не понадобилось ни в одной сессии.
overview-times =
    { $n } { $n ->
        [one] раз
        [few] раза
       *[other] раз
    }
overview-total-tokens = всего токенов
overview-no-loss = сжатие без известных потерь
overview-worked = { $time } работы
overview-priced = без подписки стоило бы { $cost }
overview-compare-about = Сравните, что занимает место в двух сессиях. Размеры указаны в токенах, а разница — это вторая сессия минус первая.
overview-of = из { $all }
overview-tools-of = Инструменты сервиса «{ $name }»
overview-own-tools = Собственные инструменты агента
overview-compare-hidden = Вопросительный знак значит, что агент не записал этот размер. Он входит в «Скрыто от ctxscope».

search-title = Поиск в сессиях
search-behind = Данные для поиска устарели, поэтому найтись может не всё: { $cause }
search-field = Слова или "фраза" в кавычках
search-where = Где
search-this-session = Эта сессия
search-speaker = Автор
search-anyone = Любой автор
search-user = Ваши сообщения
search-agent = Ответы агента
search-summaries = Сводки
search-tools = Имена файлов и команды
search-indexing = Подготовка поиска, обработано сессий: { $done } из { $all }. Может найтись что-то ещё.
search-command = Команда
search-held = ещё в контексте
search-nothing = Ничего не найдено
search-hits =
    { $n } { $n ->
        [one] результат
        [few] результата
       *[other] результатов
    }
search-exact = точных совпадений: { $n }
search-not-searched = Этот поиск не охватывает файлы, вывод команд и переписку субагентов. Чтобы искать в них, откройте нужную сессию и перейдите на вкладку «Переписка».
