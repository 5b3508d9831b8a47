import { createApp, reactive, watch } from 'vue';

createApp({
  setup() {
    const form = reactive({ name: '', city: '', age: 0, plan: 'free', toppings: [] });
    for (const key of Object.keys(form))
      watch(
        () => form[key],
        (value) => record(key, value),
      );
    return { form };
  },
  template: `
    <p><label>Name <input v-model="form.name"></label></p>
    <p><label>City <input v-model.lazy="form.city"></label></p>
    <p><label>Age <input type="number" v-model.number="form.age"></label></p>
    <p><label><input type="radio" value="free" v-model="form.plan"> Free</label>
       <label><input type="radio" value="pro" v-model="form.plan"> Pro</label></p>
    <p><label>Toppings <select multiple v-model="form.toppings">
      <option value="ham">Ham</option><option value="egg">Egg</option><option value="kale">Kale</option>
    </select></label></p>`,
}).mount('main');
