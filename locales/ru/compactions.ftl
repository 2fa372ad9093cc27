verdict-failed = Это сжатие не удалось: вместо сводки осталось сообщение об ошибке.
verdict-empty = После этого сжатия осталась пустая сводка.
verdict-cut-off = Сводка этого сжатия обрывается, не дойдя до конца.
verdict-hurt-broken = Агент нарушил правило, потерянное из-за этого сжатия.
verdict-hurt-repeated = Вам пришлось повторить то, что потерялось из-за этого сжатия.
verdict-hurt-redone = Агент сделал работу дважды: её результат потерялся из-за этого сжатия.
verdict-ignored-broken = Агент нарушил правило, хотя оно оставалось у него в контексте.
verdict-ignored-repeated = Вам пришлось повторить сказанное, хотя оно оставалось у агента в контексте.
verdict-ignored-redone = Агент сделал работу дважды, хотя её результат оставался у него в контексте.
verdict-unreadable = Сводку нельзя прочитать, поэтому неизвестно, что в ней сохранено.
verdict-clear = Это сжатие обошлось без важных потерь.
verdict-mended = Всё, что потерялось из-за этого сжатия, возвращено или уже не нужно.
verdict-partly-reviewed = Это сжатие проверено не полностью.
verdict-not-reviewed = Это сжатие ещё не проверено.
verdict-still-missing = Агент до сих пор не помнит { $what }.
verdict-not-the-cause = Дело не в сжатии, поэтому памятка не поможет. Если правило должно действовать и дальше, добавьте его в { $file }.
verdict-other-language = Сводка и ваши сообщения написаны на разных языках, поэтому сравнить их может только проверка с ИИ.
verdict-words-found-nothing = Среди того, что не сохранилось, нет ничего похожего на правило или незаконченную задачу. Точнее покажет проверка с помощью ИИ.
verdict-found-by-words = ctxscope сравнил ваши слова со сводкой. Проверка с помощью ИИ может найти и другие важные потери.
verdict-reviews-unreadable = Не удаётся прочитать сохранённые проверки этой сессии.
verdict-sample-review = Это учебный пример: проверка в нём придумана, как и сама сессия.
verdict-reviewed-by = Проверено моделью ИИ { $model }. Показаны только цитаты, которые действительно есть в переписке.
verdict-reviewed = Проверено с ИИ. Показаны только цитаты, которые действительно есть в переписке.
verdict-start-unseen = Самые старые сообщения не поместились в запрос, поэтому ИИ их не видел.
verdict-thrown-out =
    { $n } { $n ->
        [one] цитата из ответа ИИ не нашлась и была отброшена
        [few] цитаты из ответа ИИ не нашлись и были отброшены
       *[other] цитат из ответа ИИ не нашлись и были отброшены
    }.
verdict-end-unseen =
    ИИ не видел { $n } { $n ->
        [one] ваше последнее сообщение
        [few] ваших последних сообщения
       *[other] ваших последних сообщений
    }.
verdict-mattering =
    { $n } { $n ->
        [one] важный пункт
        [few] важных пункта
       *[other] важных пунктов
    }
verdict-rules =
    { $n } { $n ->
        [one] ваше правило
        [few] ваших правила
       *[other] ваших правил
    }
verdict-tasks =
    { $n } { $n ->
        [one] незавершённую задачу
        [few] незавершённые задачи
       *[other] незавершённых задач
    }
verdict-files =
    { $n } { $n ->
        [one] файл
        [few] файла
       *[other] файлов
    } памяти
verdict-lost = Из-за этого сжатия агент потерял { $what }.
verdict-invented =
    В сводке есть { $n } { $n ->
        [one] указание, которого
        [few] указания, которых
       *[other] указаний, которых
    } вы не давали.
verdict-sizes = В контексте было { $before } токенов, стало { $after } токенов.
verdict-size-before = В контексте было { $before } токенов.
verdict-kept = { $n } сохранено
verdict-cut = { $n } сохранено частично
verdict-gone = { $n } забыто
verdict-unknown = { $n } нельзя сравнить по словам
verdict-messages =
    В нём было { $n } { $n ->
        [one] ваше сообщение
        [few] ваших сообщения
       *[other] ваших сообщений
    }: { $what }.
verdict-no-messages = Ваших сообщений в исходном виде в нём уже не было.
verdict-hook-added = Обработчики вернули { $size } токенов.
verdict-next-loss = К следующей потере
verdict-review-again = Проверить снова…
verdict-review = Проверить с помощью ИИ…
verdict-read-note = Посмотреть памятку…
verdict-review-tip = Прежде чем согласиться, вы увидите, что будет отправлено и сколько это стоит.
verdict-note-tip = Вставьте памятку в чат с агентом. Она вернёт ему то, что он забыл.
verdict-copy-note = Скопировать памятку для чата с агентом
verdict-copy-line = Копировать строку для { $file }
verdict-make-last = Сделать правило постоянным…
verdict-show-loss = Показать потерю

harm-you-said = Вы сказали
harm-agent-said = Агент сказал
harm-agent-did = Агент сделал
harm-still-had = Это осталось у агента.
harm-partly-kept = В сводке сохранена только часть.
harm-left-out = В сводке это пропущено.
harm-said-again = Вы повторили
harm-other-cause = Кое-что ещё пошло не так, но не из-за сжатия:
harm-title = Что пошло не так

followed-title = Что было дальше
followed-files-again =
    Агент заново прочитал { $n } { $n ->
        [one] файл
        [few] файла
       *[other] файлов
    } · { $size } токенов
followed-agent-unprompted = Агент, пока вы ещё ничего не написали
followed-ran-again = Выполнено заново
followed-read-again = Прочитано заново, { $size } токенов
followed-language = Язык ответов сменился: { $old } → { $new }
followed-repeats = повтор того, что вы сказали в { $time }
followed-redone = уже было сделано в { $time }
followed-against = вопреки тому, что вы сказали в { $time }
followed-ran-before = он это уже выполнял
followed-unprompted = ещё до вашего следующего сообщения
followed-nothing = После сжатия вы ничего не писали, а агент не сделал ничего такого, что трудно отменить.

loss-title = Потери
loss-count =
    { $n } { $n ->
        [one] потеря
        [few] потери
       *[other] потерь
    }
loss-broken = Потеряно, а потом нарушено
loss-agent-said = Это сказал агент, и проверка считает это важным
loss-you-said = Это сказали вы, и проверка считает это важным
loss-task = Незавершённая задача
loss-rule = Ваше правило
loss-file = Файл памяти
loss-invented = Указание из сводки, которого вы не давали
loss-still-applies = Это сказали вы, и это по-прежнему в силе
loss-agent-still-applies = Это сказал агент, и это по-прежнему важно
loss-dismissed = Вы отметили, что это уже не нужно.
loss-back = Это снова есть у агента.
loss-dismiss-tip = Тогда это перестанет считаться потерей и не попадёт в памятку.
loss-dismiss = Это уже не нужно
loss-matters = ИИ считает это важным.
loss-task-lost = Потеряна незавершённая задача.
loss-rule-lost = Агент забыл это правило.
loss-file-lost = Потерян файл памяти.
loss-reason-tip = Это мнение самого ИИ. ctxscope не может его проверить и никогда не добавляет в памятку.
loss-found-in = Где нашлось — { $source }:
loss-said-later = Возможно, позже вы сами это отменили:
loss-agent-ran = В { $time } агент выполнил
loss-put-back = возвращено
loss-no-protection = Это закреплено, но защита выключена, поэтому само оно не вернётся
loss-never-said = Вы этого не говорили.
loss-note-withdraws = Памятка велит агенту этого не учитывать.

compaction-more-text =
    {"["}ещё { $n } { $n ->
        [one] символ
        [few] символа
       *[other] символов
    } в переписке]
compaction-your-messages = Ваши сообщения
compaction-view-words = Переписка и сводка
compaction-view-files = Файлы и результаты
compaction-view-memory = Инструкции
compaction-to-come = Когда наберётся около { $size } токенов, агент заменит переписку сводкой. Здесь вы увидите, что в ней сохранено, а что пропущено.
compaction-largest-left-out = Самые крупные забытые файлы и результаты
compaction-none-left-out = Насколько известно, здесь ничего не пропущено.
compaction-zoom-for-more = Приблизьте, чтобы увидеть ещё { $n }.
compaction-back-at = Это вернулось к агенту в запросе { $n }.
compaction-skill-returns = Навык вернётся, когда им снова воспользуются.
compaction-list-returns = Этот список вернётся, когда вы закроете сессию в агенте и откроете её снова.
compaction-file-returns = Эта инструкция загрузится снова, когда агент откроет связанный с ней файл.
compaction-no-memory = Здесь в файле сессии не упомянуты ни файлы памяти, ни навыки
compaction-no-memory-hint = Некоторые агенты загружают { $file }, не записывая этого, и загружают его заново после каждого сжатия.
compaction-work-kept = Работа, сохранённая как есть: { $what }
compaction-files-put-back = Файлы, которые агент вернул: { $names }
compaction-files-named = Файлы, от которых сохранено только название: { $names }
compaction-memory = Файлы памяти и навыки: { $names }
compaction-files-lost =
    { $n } { $n ->
        [one] файл потерян
        [few] файла потеряно
       *[other] файлов потеряно
    }
compaction-setup = Встроенные инструкции и инструменты агента
compaction-by-hook = Возвращено обработчиком
compaction-by-note = Возвращено вашей памяткой
compaction-you-after = Вы, после сжатия
compaction-message-kept = Ваше сообщение, сохранено как есть
compaction-reply-kept = Ответ, сохранён как есть
compaction-focus = Вы просили сохранить: { $focus }
compaction-encrypted = Сводка зашифрована, поэтому известен только её размер.
compaction-not-in-report = Текст не включён в этот отчёт.
compaction-no-summary = В файле сессии нет сводки для этого сжатия.
compaction-from-earlier = написано ещё до прошлого сжатия
compaction-paste =
    вставленный текст, { $n } { $n ->
        [one] строка
        [few] строки
       *[other] строк
    }
compaction-excerpt = отрывок
compaction-tasks = Незавершённое в списке задач агента
compaction-memory-loaded = Файлы памяти, загруженные агентом
compaction-before = Было
compaction-previous = Предыдущая забытая фраза
compaction-next = Следующая забытая фраза
compaction-after = Стало
compaction-after-about = сводка и всё, что осталось
compaction-stops =
    { $n } { $n ->
        [one] забытый отрывок
        [few] забытых отрывка
       *[other] забытых отрывков
    }
compaction-stop = забытый отрывок { $n } из { $all }
compaction-since-request = В последнем запросе перед сжатием было { $before } токенов. С тем, что добавилось после него, выходит { $size } токенов.
compaction-mostly = в основном { $fate }
compaction-bands = Дуги показывают, куда попала фраза. Полоска слева — вся переписка, красные точки на ней — потери.
compaction-calm = забыто частично, но агент на это уже ответил
compaction-strip-tip = Каждый отрезок — ваше сообщение, а цвет показывает, что от него осталось. Красная точка — потеря. Потяните, чтобы прокрутить.

notes-title = Памятки для агента
notes-note = Что агент забыл
notes-lines = Строки для { $file }
notes-handover = Записка для новой сессии
notes-brief = Правила и задачи на момент сжатия { $n }
notes-marks = Что напоминать, а что нет
notes-unsay = Сообщить агенту, что вы этого не говорили
notes-text = Памятка
notes-nothing = Возвращать нечего
notes-size = { $size }. Пароли и ключи скрыты. Вставьте текст в чат с агентом.
notes-discard = Сбросить мои правки
notes-all = Выбрать всё
notes-none = Снять выбор
notes-too-long = Для этого не хватило места.
notes-no-marks = Пока ничего.
notes-pinned = Закреплено в этом проекте
notes-dismissed = Уже не нужно в этой сессии
notes-your-message = Ваше сообщение (строка { $n } в файле сессии)
