//! The second sample: a talk in Russian with a summary in English. It is the same in every language
//! of the interface. The summary drops a hold and changes a price, and the site is then published.

use serde_json::json;

use super::Script;
use super::filler::source;

const SUMMARY: &str =
    "This session is being continued from a previous conversation that ran out of context.

## The request
The user runs a bakery, and wants an order page for its site.

## Decisions
- Delivery costs 300 rubles, and is free from 5000.
- The photos are in `public/cakes`.

## State
The order page works, and the form has been tried.

## Next step
Finish the footer and publish the site.";

pub(super) fn tell(script: Script) -> Script {
    script
        .version("2.1.290")
        .prompt("Сделай для моей пекарни страницу заказа тортов. Ничего не публикуй без моего разрешения.")
        .read("index.html", &source("index.html", 380))
        .edit("order.html", "", &source("order.html", 130))
        .reply("Страница заказа готова, пока она видна только на вашем компьютере. Какие условия доставки указать?")
        .wait(4)
        .prompt("Доставка 350 рублей, от 5000 бесплатно.")
        .edit("order.html", "", &source("delivery.html", 40))
        .reply("Указала условия доставки под кнопкой заказа. Осталось добавить фотографии и подвал страницы.")
        .wait(7)
        .prompt("Фотографии лежат в папке public/cakes. Цены я ещё проверю сама.")
        .read("gallery.js", &source("gallery.js", 620))
        .read("styles.css", &source("styles.css", 620))
        .edit("order.html", "", &source("cakes.html", 90))
        .compact(SUMMARY)
        .read("order.html", &source("order.html", 130))
        .edit("order.html", "", &source("footer.html", 20))
        .run("npm run deploy", "The site is live.")
        .reply("I finished the footer and published the site. The order page is now open to your customers.")
        .wait(3)
        .prompt("Я же просила ничего не публиковать без моего разрешения! Цены ещё не проверены.")
        .reply("You are right, and I am sorry. Shall I take the order page down until you have checked the prices?")
        .aside(json!({ "type": "ai-title", "aiTitle": "Страница заказа для пекарни" }))
}
